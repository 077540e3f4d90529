import { FRONT, isAhead } from "../../ledger/ordered-list.ts";
import type { Refusal } from "../../model/decision.ts";
import { headroom } from "../../model/pool.ts";
import type { SeatRequest } from "../../model/request.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import type { Job } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import type { Lane, PoolLine } from "./lane.ts";
import { Overdue } from "./set-aside.ts";

export interface Obstacle {
  /** The request that cannot be admitted. */
  request: SeatRequest;
  /** `PolicyDenied` and `UnknownPool` too: a waiting job keeps its place through those. */
  refusal: Refusal;
}

/** Answers questions about waiting jobs. It remembers what it finds, so make a new one after any change of the state. */
export class QueueReader {
  private readonly overdue: Overdue;

  constructor(private readonly reading: JobReading) {
    reading.state.queue.adopt(reading.policy);
    this.overdue = new Overdue(reading);
  }

  /** Every waiting job, in the queue's order. */
  jobs(): Job[] {
    return this.reading.state.queue.jobs();
  }

  isOverdue({ at }: Job): boolean {
    return this.reading.now - at >= this.reading.overtakeMs;
  }

  /** From 1, among the jobs that wait for the pool of `request`. */
  position(job: Job, request: SeatRequest = job.spec.requests[0] as SeatRequest): number {
    const { awake, asleep } = this.reading.state.pool(request);
    let position = 0;
    for (const lanes of [awake, asleep]) {
      lanes.after(FRONT, (lane) => {
        position += lane.jobs.countThrough(job);
        return isAhead(job, lane);
      });
    }
    return position;
  }

  /** What the job waits for. Nothing if the next move will admit it. */
  obstacle(job: Job): Obstacle | undefined {
    const { spec } = job;
    const asking = { spec, place: job, isNew: false, limits: "caps", grants: undefined } as const;
    const verdicts = decideJob(this.reading, asking, this.overdue);
    const refusal = refusalIn(verdicts);
    return refusal && { request: spec.requests[verdicts.length - 1] as SeatRequest, refusal };
  }

  /** Free seats that waiting jobs want, with what stops the first job that they would suit. Without that, none is small enough. */
  idleSeats(pool: PoolLine): { seats: number; obstacle: Obstacle | undefined } {
    const free = pool.ledger.servers.reduce((sum, server) => sum + (server.healthy ? headroom(server) : 0), 0);
    if (free === 0) return { seats: 0, obstacle: undefined };
    const room = pool.ledger.largestFit();
    const suits = ({ needs }: Lane): boolean => needs.every((need) => need.pool !== pool || need.seats <= room);
    const [awake, asleep] = [pool.awake.after(FRONT, suits), pool.asleep.after(FRONT, suits)];
    const first = awake && asleep ? (isAhead(awake, asleep) ? awake : asleep) : (awake ?? asleep);
    return { seats: Math.min(free, pool.seatsWanted), obstacle: first && this.obstacle(first.head) };
  }
}
