import type { Admission } from "../state/admission.ts";
import type { CommitGroup, Moment } from "../state/commit-group.ts";
import { releaseAll } from "./release.ts";

/** Releases what was never dispatched, and what asked for a lease and let it run out. No other started seat has a timer. */
export class Expiry {
  constructor(
    private readonly undispatchedMs: number,
    private reachableSince: number,
  ) {}

  /** Starts every lease again, since nobody could renew one while the store was away. */
  excuseOutage(now: number): void {
    this.reachableSince = now;
  }

  due({ state, now }: Moment): string[] {
    const ids: string[] = [];
    for (const admission of state.admissions.byId.values()) if (this.deadline(admission) <= now) ids.push(admission.id);
    return ids;
  }

  /** Spares those that have shown a sign of life since they were found due. */
  expire(group: CommitGroup, ids: readonly string[]): void {
    const admissions = ids.flatMap((id) => group.state.admissions.byId.get(id) ?? []);
    releaseAll(
      group,
      admissions.filter((admission) => this.deadline(admission) <= group.now),
      "expired",
    );
  }

  private deadline({ grant, seenAt, leaseMs }: Admission): number {
    return grant.started ? Math.max(seenAt, this.reachableSince) + (leaseMs ?? Infinity) : seenAt + this.undispatchedMs;
  }
}
