import { type Obstacle, QueueReader } from "@usher/engine";
import type { Moment } from "../state/commit-group.ts";
import type { LiveJob } from "../state/live-job.ts";

/** Where a waiting job stands. */
export interface Place {
  /** From 1, among the jobs that wait for the pool of its first request. */
  position: number;
  /** Absent if the next move of the queue will admit it. */
  obstacle: Obstacle | undefined;
}

export function findPlace({ reading }: Moment, { job }: LiveJob): Place {
  const reader = new QueueReader(reading);
  return { position: reader.position(job), obstacle: reader.obstacle(job) };
}
