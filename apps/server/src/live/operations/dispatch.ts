import type { PoolName } from "@usher/engine";
import type { Admission } from "../state/admission.ts";
import type { Turn } from "../state/turn.ts";
import { type Granted, granted } from "./granted.ts";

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
  pool: PoolName;
  askedAt: number;
  slot: number;
  waitMs: number;
}

function start(turn: Turn, admission: Admission, askedAt: number, { hosts, leaseMs }: DispatchOptions): DispatchResult {
  const { id, grant } = admission;
  turn.emit(grant.started ? { type: "renewed", id, leaseMs } : { type: "started", id, askedAt, hosts, leaseMs });
  return { outcome: "Started", admission: granted(turn.state, admission) };
}

export function beginDispatch(turn: Turn, id: string, options: DispatchOptions): DispatchResult | Hold {
  const { state, now } = turn;
  const admission = state.admissions.byId.get(id);
  if (admission === undefined) return { outcome: "NotFound" };
  const { request, job, grant } = admission;
  if (grant.started) return start(turn, admission, now, options);

  const pool = state.poolOf(request);
  const offer = pool.ledger.offer(grant, now);
  if (offer.outcome === "Start") {
    const slot = offer.atMs;
    turn.emit({ type: "slotBooked", id, slot });
    if (slot <= now) return start(turn, admission, now, options);
    return { outcome: "Held", id, pool: pool.name, askedAt: now, slot, waitMs: slot - now };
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
    turn.emit({ ...stalled, until: now });
    turn.emit({ type: "released", id, cause: "serverDown" });
    return { outcome: "NoCapacity", admission: granted(state, admission) };
  }
  const ruleId = grant.throttle?.ruleId;
  turn.emit({ ...stalled, ruleId, until: offer.atMs });
  return { outcome: "ThrottleDeferred", waitMs: offer.atMs - now, retryAfterSeconds: offer.retryAfterSeconds, ruleId };
}

/** The admission may have been released during the hold. */
export function finishHold(turn: Turn, { id, askedAt }: Hold, options: DispatchOptions): DispatchResult {
  const admission = turn.state.admissions.byId.get(id);
  return admission === undefined ? { outcome: "NotFound" } : start(turn, admission, askedAt, options);
}

/** Gives the slot to others. The seats stay held, for the caller may ask again. */
export function abandonHold(turn: Turn, { pool, slot }: Hold): void {
  if (slot > turn.now) turn.emit({ type: "slotFreed", pool, slot });
}
