import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";

const MEGABYTE = 2 ** 20;

/** V8's limit is `--max-old-space-size` and the young generation, which has this size unless it is told otherwise. */
const YOUNG_MB = 48;
export const HEAP_MB = Math.round(getHeapStatistics().heap_size_limit / MEGABYTE) - YOUNG_MB;

const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** The bound on the whole process. Tables and files lie outside the heap, and every thread has a heap of its own. */
export const MEMORY_BOUND = Math.min(Math.max(3 * HEAP_MB, 1024) * MEGABYTE, 0.8 * machineBytes);

/** Whether there is room to start one more long task. */
export function hasRoom(): boolean {
  return process.memoryUsage.rss() < MEMORY_BOUND / 2;
}

export function isOverBound(): boolean {
  return process.memoryUsage.rss() > MEMORY_BOUND;
}
