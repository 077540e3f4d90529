import { abandonSlot, dispatch } from "@usher/engine";
import { type JobGrant, jobId, requestIndex } from "../state/caller.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import { type Granted, granted } from "./granted.ts";

export interface DispatchOptions {
  hosts?: string[];
  leaseMs?: number;
}

export type DispatchResult =
  | { outcome: "Started"; admission: Granted }
  | { outcome: "NoCapacity"; admission: Granted; isRequeued: boolean }
  | { outcome: "NotFound" }
  | { outcome: "StillWaiting" }
  | { outcome: "ThrottleDeferred"; waitMs: number; retryAfterSeconds: number; ruleId?: string };

/** A dispatch that has a slot and must wait for it. */
export interface Hold {
  outcome: "Held";
  admission: string;
  slot: number;
  waitMs: number;
}

function begin(group: CommitGroup, grant: JobGrant, { hosts, leaseMs }: DispatchOptions): DispatchResult {
  const [id, index] = [jobId(grant.job), requestIndex(grant)];
  if (grant.started) group.emit({ type: "renewed", id, index, leaseMs });
  else group.emit({ type: "started", id, index, hosts: hosts?.length ? hosts : undefined, leaseMs });
  return { outcome: "Started", admission: granted(group.state, grant) };
}

function withoutSeats(group: CommitGroup, id: string): DispatchResult {
  return { outcome: group.state.jobOfAdmission(id)?.holdsSeats === false ? "StillWaiting" : "NotFound" };
}

export function beginDispatch(
  group: CommitGroup,
  admissionId: string,
  options: DispatchOptions,
): DispatchResult | Hold {
  const { state, now } = group;
  group.moveQueue();
  const grant = state.grant(admissionId);
  if (grant === undefined) return withoutSeats(group, admissionId);
  const { job, request } = grant;
  const { heardAt, schedulerJob } = job.data;
  const [id, index] = [jobId(job), requestIndex(grant)];
  if (heardAt !== undefined) group.emit({ type: "claimed", id });
  if (grant.started) return begin(group, grant, options);

  const held = granted(state, grant);
  const stalled = { type: "stalled", id, index, request, schedulerJob, server: held.server } as const;
  const offer = dispatch(group.context, id, index);
  if (offer.outcome === "Start") {
    if (offer.atMs <= now) return begin(group, grant, options);
    return { outcome: "Held", admission: admissionId, slot: offer.atMs, waitMs: offer.atMs - now };
  }
  if (offer.outcome === "NoCapacity") {
    group.emit({ ...stalled, outcome: offer.outcome, until: now });
    return { outcome: "NoCapacity", admission: held, isRequeued: state.engine.jobs.has(id) };
  }
  const ruleId = grant.throttle?.ruleId;
  group.emit({ ...stalled, outcome: offer.outcome, ruleId, until: offer.atMs });
  return { outcome: "ThrottleDeferred", waitMs: offer.atMs - now, retryAfterSeconds: offer.retryAfterSeconds, ruleId };
}

/** The admission may have been released during the hold. Its server's health counts only when it asks, as in a replay. */
export function finishHold(group: CommitGroup, hold: Hold, options: DispatchOptions): DispatchResult {
  const grant = group.state.grant(hold.admission);
  return grant ? begin(group, grant, options) : withoutSeats(group, hold.admission);
}

/** Gives the slot to others. The seats stay held, for the caller may ask again. */
export function abandonHold(group: CommitGroup, hold: Hold): void {
  const grant = group.state.grant(hold.admission);
  if (grant?.slot === hold.slot) abandonSlot(group.context, jobId(grant.job), requestIndex(grant));
}
