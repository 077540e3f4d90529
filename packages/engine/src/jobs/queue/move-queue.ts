import { nextMinute } from "../job.ts";
import type { JobContext } from "../job-state.ts";
import { nextClockChange } from "./clock-changes.ts";
import { move } from "./move.ts";
import type { PoolState } from "./pool-state.ts";
import { wholeMinuteFrom } from "./queue.ts";

/** The first instant at which time alone could let a job in, after a move that admitted nobody. */
function nextTimeToMove({ policy, now }: JobContext, pool: PoolState): number {
  const { wasBlockedByClaim } = pool;
  // An overdue job loses what is set aside for it if it passes a budget, or if its other pools change.
  if (
    pool.classesChangingEachMinute > 0 ||
    (wasBlockedByClaim && pool.linkedPools.size + pool.classesReadingSpending > 0)
  )
    return nextMinute(now);
  // A job that runs past its limit is expected to end now, which changes what an overdue job needs.
  const ending = wasBlockedByClaim ? pool.ledger.endings.after({ priority: 0, at: now, serial: Infinity }) : undefined;
  return Math.min(pool.classesReadingClock > 0 ? nextClockChange(policy, now) : Infinity, ending?.at ?? Infinity);
}

function movePools(context: JobContext, pools: PoolState[]): void {
  const { now } = context;
  const { queue } = context.state;
  const hasAdmitted = move(context, pools);
  for (const pool of pools) {
    if (pool.jobsWaiting > 0 && !pool.movesOnReleaseOnly)
      queue.moveBy(pool, hasAdmitted ? nextMinute(now) : wholeMinuteFrom(nextTimeToMove(context, pool)));
    if (pool.linkedPools.size > 0)
      for (const other of pool.linkedPools.keys()) if (other.wasBlockedByClaim) queue.moveNextMinute(other, now);
  }
}

/** Admits the waiting jobs that can be. Call it after every change, and by `state.queue.nextMoveAt`; it is free when nothing is due. */
export function moveQueue(context: JobContext): void {
  const { state, now } = context;
  const { queue } = state;
  queue.advanceTo(context);
  // Pools that share a waiting job move as one, so that the queue's order holds across them.
  let linked: PoolState[] | undefined;
  for (let pool = queue.takeDue(now); pool !== undefined; pool = queue.takeDue(now)) {
    if (pool.linkedPools.size === 0) movePools(context, [pool]);
    else if (linked === undefined) linked = [pool];
    else linked.push(pool);
  }
  if (linked !== undefined) movePools(context, linked);
}
