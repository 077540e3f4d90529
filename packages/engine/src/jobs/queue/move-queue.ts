import { MINUTE_MS, nextMinute } from "../job.ts";
import type { JobContext } from "../job-state.ts";
import type { PoolLine } from "./lane.ts";
import { Move } from "./move.ts";

/** The first instant at which time alone could let a job in, after a move that admitted nobody. */
function nextChance(pool: PoolLine, now: number): number {
  const { wasSetAside, hasPriorities, links } = pool;
  if (pool.minuteLanes > 0 || (wasSetAside && (hasPriorities || links.size > 0))) return nextMinute(now);
  // A job that runs past its limit is expected to end now, which changes what an overdue job needs.
  const ending = wasSetAside ? pool.ledger.endings.after({ priority: 0, at: now, serial: Infinity }) : undefined;
  return Math.min(pool.stirAt, ending?.at ?? Infinity);
}

function movePools(context: JobContext, pools: PoolLine[]): void {
  const { now } = context;
  const { queue } = context.state;
  const move = new Move(context, pools);
  move.run();
  for (const pool of pools) {
    if (pool.clockLanes > 0 && pool.stirAt === Infinity) pool.stirAt = queue.profiles.nextClockChange(now);
    const chance = move.hasAdmitted && !pool.isPlain ? nextMinute(now) : nextChance(pool, now);
    queue.moveBy(pool, Math.ceil(chance / MINUTE_MS) * MINUTE_MS);
    if (pool.links.size > 0) for (const other of pool.links.keys()) if (other.wasSetAside) queue.moveSoon(other, now);
  }
}

/** Admits the waiting jobs that can be. Call it after every change, and by `state.queue.nextMoveAt`; it is free when nothing is due. */
export function moveQueue(context: JobContext): void {
  const { state, policy, now } = context;
  const { queue } = state;
  queue.adopt(policy);
  // Pools that share a waiting job move as one, so that the queue's order holds across them.
  let linked: PoolLine[] | undefined;
  for (let pool = queue.takeDue(now); pool !== undefined; pool = queue.takeDue(now)) {
    if (pool.stirAt <= now) queue.wakeAll(pool);
    if (pool.links.size === 0) movePools(context, [pool]);
    else if (linked === undefined) linked = [pool];
    else linked.push(pool);
  }
  if (linked !== undefined) movePools(context, linked);
}
