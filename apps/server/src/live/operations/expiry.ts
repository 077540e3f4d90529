import { endJob } from "@usher/engine";
import { batches, paced } from "../../http/pace.ts";
import type { CommitGroup, Moment } from "../state/commit-group.ts";
import { type Admission, isHeld, type LiveJob } from "../state/live-job.ts";
import { releaseAll } from "./release.ts";

/** A caller that has not asked for this long loses its place, or the seats that it never claimed. */
export const SILENCE_MS = 180_000;
const JOBS_PER_LOOK = 2000;

/** Ends what nobody asks for any more. A started seat has a timer only if its caller asked for a lease. */
export class Expiry {
  constructor(
    private readonly undispatchedMs: number,
    private reachableSince: number,
  ) {}

  /** Starts every lease and silence again, since nobody could be heard while the store was away. */
  excuseOutage(now: number): void {
    this.reachableSince = now;
  }

  /** The ids of the jobs that have something to expire. */
  async due({ state, now }: Moment): Promise<string[]> {
    const ids: string[] = [];
    for await (const jobs of paced(batches([...state.jobs.byId.values()], JOBS_PER_LOOK))) {
      for (const job of jobs) {
        if (this.isSilent(job, now) || job.admissions.some((admission) => this.isOver(admission, now)))
          ids.push(job.id);
      }
    }
    return ids;
  }

  /** Spares what has shown a sign of life since it was found due. */
  expire(group: CommitGroup, ids: readonly string[]): void {
    for (const job of ids.flatMap((id) => group.state.jobs.byId.get(id) ?? [])) {
      const over = job.admissions.filter((admission) => this.isOver(admission, group.now));
      if (this.isSilent(job, group.now)) endJob(group.context, job.id, "silent");
      else releaseAll(group, over, "expired");
    }
  }

  private isSilent({ heardAt }: LiveJob, now: number): boolean {
    return heardAt !== undefined && Math.max(heardAt, this.reachableSince) + SILENCE_MS <= now;
  }

  private isOver(admission: Admission, now: number): boolean {
    if (!isHeld(admission)) return false;
    const { grant, seenAt, leaseMs = Infinity } = admission;
    return (grant.started ? Math.max(seenAt, this.reachableSince) + leaseMs : seenAt + this.undispatchedMs) <= now;
  }
}
