import { endJob, type Job } from "@usher/engine";
import { batches, paced } from "../../http/pace.ts";
import { type Caller, grantsOf, isJobGrant, type JobGrant, jobId } from "../state/caller.ts";
import type { CommitGroup, LiveView } from "../state/commit-group.ts";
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
  async due({ state, now }: LiveView): Promise<string[]> {
    const ids: string[] = [];
    for await (const jobs of paced(batches([...state.engine.jobs.values()], JOBS_PER_LOOK))) {
      for (const job of jobs) {
        if (this.isSilent(job, now) || job.grants.some((grant) => isJobGrant(grant) && this.isOver(grant, now)))
          ids.push(jobId(job));
      }
    }
    return ids;
  }

  /** Spares what has shown a sign of life since it was found due. */
  expire(group: CommitGroup, ids: readonly string[]): void {
    for (const job of ids.flatMap((id) => group.state.engine.job(id) ?? [])) {
      const over = grantsOf(job).filter((grant) => this.isOver(grant, group.now));
      if (this.isSilent(job, group.now)) endJob(group.context, job.spec.id, "silent");
      else releaseAll(group, over, "expired");
    }
  }

  private isSilent({ data: { heardAt } }: Job<Caller>, now: number): boolean {
    return heardAt !== undefined && Math.max(heardAt, this.reachableSince) + SILENCE_MS <= now;
  }

  private isOver({ started, data: { seenAt, leaseMs = Infinity } }: JobGrant, now: number): boolean {
    return (started ? Math.max(seenAt, this.reachableSince) + leaseMs : seenAt + this.undispatchedMs) <= now;
  }
}
