import type { Admission } from "../state/admission.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import { type Granted, granted } from "./granted.ts";
import { releaseAll } from "./release.ts";

export interface DispatchOptions {
  hosts?: string[];
  leaseMs?: number;
}

export type DispatchResult =
  | { outcome: "Started"; admission: Granted }
  | { outcome: "NoCapacity"; admission: Granted }
  | { outcome: "NotFound" }
  | { outcome: "ThrottleDeferred"; waitMs: number; retryAfterSeconds: number; ruleId?: string };

/** A dispatch that has a slot and must wait for it. */
export interface Hold {
  outcome: "Held";
  id: string;
  askedAt: number;
  slot: number;
  waitMs: number;
}

function start(
  group: CommitGroup,
  admission: Admission,
  askedAt: number,
  { hosts, leaseMs }: DispatchOptions,
): DispatchResult {
  const { id, grant } = admission;
  if (grant.started) group.emit({ type: "renewed", id, leaseMs });
  else {
    const { holding } = group.state.pool(admission.request).use(admission);
    group.emit({ type: "started", id, askedAt, holding, hosts: hosts?.length ? hosts : undefined, leaseMs });
  }
  return { outcome: "Started", admission: granted(group.state, admission) };
}

export function beginDispatch(group: CommitGroup, id: string, options: DispatchOptions): DispatchResult | Hold {
  const { state, now } = group;
  const admission = state.admissions.byId.get(id);
  if (admission === undefined) return { outcome: "NotFound" };
  const { request, job, grant } = admission;
  if (grant.started) return start(group, admission, now, options);

  const pool = state.pool(request);
  // A repeat during a hold shares its slot.
  if (admission.slot !== undefined && admission.slot > now) {
    return { outcome: "Held", id, askedAt: now, slot: admission.slot, waitMs: admission.slot - now };
  }
  const offer = pool.ledger.offer(grant, now);
  if (offer.outcome === "Start") {
    const slot = offer.atMs;
    group.emit({ type: "slotBooked", id, slot });
    if (slot <= now) return start(group, admission, now, options);
    return { outcome: "Held", id, askedAt: now, slot, waitMs: slot - now };
  }

  const stalled = {
    type: "stalled",
    id,
    request,
    job,
    outcome: offer.outcome,
    server: pool.addressOf(admission),
  } as const;
  if (offer.outcome === "NoCapacity") {
    group.emit({ ...stalled, until: now });
    releaseAll(group, [admission], "serverDown");
    return { outcome: "NoCapacity", admission: granted(state, admission) };
  }
  const ruleId = grant.throttle?.ruleId;
  group.emit({ ...stalled, ruleId, until: offer.atMs });
  return { outcome: "ThrottleDeferred", waitMs: offer.atMs - now, retryAfterSeconds: offer.retryAfterSeconds, ruleId };
}

/** The admission may have been released during the hold. */
export function finishHold(group: CommitGroup, { id, askedAt }: Hold, options: DispatchOptions): DispatchResult {
  const admission = group.state.admissions.byId.get(id);
  return admission === undefined ? { outcome: "NotFound" } : start(group, admission, askedAt, options);
}

/** Gives the slot to others. The seats stay held, for the caller may ask again. */
export function abandonHold(group: CommitGroup, { id, slot }: Hold): void {
  if (slot > group.now && group.state.admissions.byId.get(id)?.slot === slot) group.emit({ type: "slotFreed", id });
}
