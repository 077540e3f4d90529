import type { Admission } from "../state/admission.ts";
import type { Operation } from "../state/turn.ts";
import { releaseAll } from "./release.ts";

const SWEEP_INTERVAL_MS = 5000;

export interface Expiry {
  sweep: Operation<void>;
  /** Starts every lease again, since nobody could renew one while the store was away. */
  excuseOutage(now: number): void;
}

/** Releases what was never dispatched, and what asked for a lease and let it run out. No other started seat has a timer. */
export function createExpiry(undispatchedMs: number, startedAt: number): Expiry {
  let reachableSince = startedAt;
  let sweptAt = -Infinity;

  function deadlineOf({ grant, seenAt, leaseMs }: Admission): number {
    return grant.started ? Math.max(seenAt, reachableSince) + (leaseMs ?? Infinity) : seenAt + undispatchedMs;
  }

  return {
    sweep(turn) {
      if (Math.abs(turn.now - sweptAt) < Math.min(SWEEP_INTERVAL_MS, undispatchedMs)) return;
      sweptAt = turn.now;
      const due: Admission[] = [];
      for (const admission of turn.state.admissions.byId.values()) {
        if (deadlineOf(admission) <= turn.now) due.push(admission);
      }
      releaseAll(turn, due, "expired");
    },
    excuseOutage(now) {
      reachableSince = now;
    },
  };
}
