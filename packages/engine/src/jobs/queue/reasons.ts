import { FRONT } from "../../ledger/ordered-list.ts";
import type { Refusal } from "../../model/decision.ts";
import { headroom } from "../../model/pool.ts";
import type { SeatRequest } from "../../model/request.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import type { Job, JobSpec } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import type { PoolState } from "./pool-state.ts";
import { SetAsideFinder } from "./set-aside.ts";

export interface Obstacle {
  /** The request that cannot be admitted. */
  request: SeatRequest;
  /** `PolicyDenied` and `UnknownPool` too: a waiting job keeps its place through those. */
  refusal: Refusal;
}

/** Where a waiting job stands. */
export interface Standing {
  /** From 1, among the jobs that wait for the same pool. A job of several has its place in the one where it is furthest back. */
  position: number;
  /** Absent if the next move of the queue will admit it. */
  obstacle: Obstacle | undefined;
}

/** Answers questions about waiting jobs. It remembers what it finds, so make a new one after any change of the state. */
export class QueueReader {
  private readonly finder: SetAsideFinder;

  constructor(private readonly reading: JobReading) {
    this.finder = new SetAsideFinder(reading);
  }

  /** Every waiting job, in the queue's order. */
  jobs(): Job[] {
    return this.reading.state.queue.jobs();
  }

  isOverdue({ at }: Job): boolean {
    return this.reading.now - at >= this.reading.overtakeMs;
  }

  /** From 1, among the jobs that wait for the pool of `request`. */
  position(job: Job, request: SeatRequest): number {
    return this.reading.state.pool(request).waiters.countThrough(job);
  }

  /** If the job lacks seats in the pool where it is furthest back, that is the obstacle given, so that the two agree. */
  standing(
    job: Job,
    about: readonly SeatRequest[] = job.spec.requests,
    positions: readonly number[] = about.map((request) => this.position(job, request)),
  ): Standing {
    const position = Math.max(...positions);
    const obstacle = this.obstacle(job);
    const furthest = about.filter((_, index) => positions[index] === position);
    if (obstacle?.refusal.outcome !== "NoCapacity" || furthest.includes(obstacle.request))
      return { position, obstacle };
    const requests = [...new Set([...furthest, ...job.spec.requests])];
    return { position, obstacle: this.obstacle(job, { ...job.spec, requests }) ?? obstacle };
  }

  /** What the job waits for. Nothing if the next move will admit it. */
  obstacle(job: Job, spec: JobSpec = job.spec): Obstacle | undefined {
    const asking = { spec, place: job, isNew: false, limits: "caps", grants: undefined } as const;
    const verdicts = decideJob(this.reading, asking, this.finder);
    const refusal = refusalIn(verdicts);
    return refusal && { request: spec.requests[verdicts.length - 1] as SeatRequest, refusal };
  }

  /** Free seats that waiting jobs want, and what stops the first job that fits them. No obstacle: every job is too large. */
  idleSeats(pool: PoolState): { seats: number; obstacle: Obstacle | undefined } {
    const free = pool.ledger.servers.reduce((sum, server) => sum + (server.healthy ? headroom(server) : 0), 0);
    if (free === 0) return { seats: 0, obstacle: undefined };
    const first = pool.waiters.firstBelow(FRONT, pool.ledger.largestFit() + 1);
    return { seats: Math.min(free, pool.seatsWanted), obstacle: first && this.obstacle(first.job) };
  }
}
