import { OUTCOME_CODES, type ResultTable } from "../result-table.ts";
import { type Checkpoint, isSameState, takeCheckpoint, waitingJobs } from "./checkpoint.ts";
import { GroupReplay } from "./group-replay.ts";
import { parkedAmong } from "./parked-jobs.ts";
import type { PoolGroup } from "./pool-groups.ts";
import type { Stage } from "./stage.ts";

const FEWEST_BETWEEN_CHECKPOINTS = 16;

/** Plays up to the group's last arrival. The larger the state, the fewer are taken, so that all take no more room than the table. */
export function playTakingCheckpoints(replay: GroupReplay, { arrivals }: PoolGroup): Checkpoint[] {
  const checkpoints: Checkpoint[] = [];
  for (let next = FEWEST_BETWEEN_CHECKPOINTS; next < arrivals.length; ) {
    if (!replay.playUntil(next)) {
      next++;
      continue;
    }
    const checkpoint = takeCheckpoint(replay, next);
    if (checkpoint !== undefined) checkpoints.push(checkpoint);
    const size = replay.state.jobs.size + replay.outside.held.size + replay.pools.length * 4;
    next += Math.max(FEWEST_BETWEEN_CHECKPOINTS, size);
  }
  return checkpoints;
}

/** What is kept of a group's earlier replay. */
export interface EarlierRun {
  results: ResultTable;
  checkpoints: readonly Checkpoint[];
  endMs: number;
}

/** Whether the group's end must be played again only to turn some job away. */
export function hasNewlyParked(stage: Stage, { arrivals }: PoolGroup, reachedJobs: ReadonlySet<number>): boolean {
  const { outcome } = stage.recorder.results;
  const isNew = (job: number): boolean => outcome[job] !== OUTCOME_CODES.NoCapacity || reachedJobs.has(job);
  return parkedAmong(stage, arrivals, reachedJobs).some(({ id }) => isNew(id as number));
}

/** Plays to the end a replay that began after the `skipped` arrivals. Gives the time at which it ends. */
export function finishFrom(
  stage: Stage,
  replay: GroupReplay,
  skipped: Uint32Array,
  reachedJobs: ReadonlySet<number>,
): number {
  const { state } = replay;
  for (const spec of parkedAmong(stage, skipped, reachedJobs)) state.queue.add(state.addJob(spec));
  replay.finish();
  return replay.endMs;
}

/**
 * Plays again only from the checkpoint before each arrival that a change reaches, until the state is once more that of
 * the earlier replay and none of those jobs still waits. Gives the time at which the group ends.
 */
export function playAround(stage: Stage, group: PoolGroup, reached: readonly number[], earlier: EarlierRun): number {
  const { checkpoints } = earlier;
  const reachedJobs = new Set(reached.map((arrival) => group.arrivals[arrival] as number));
  const arrivedBy = (place: number): number => checkpoints[place]?.arrived ?? Infinity;
  let place = -1;
  let next = 0;
  while (next < reached.length) {
    while (arrivedBy(place + 1) <= (reached[next] as number)) place++;
    const from = checkpoints[place];
    const replay = new GroupReplay(stage, group, from);
    for (;;) {
      const saved = checkpoints[++place];
      if (saved === undefined)
        return finishFrom(stage, replay, group.arrivals.subarray(0, from?.arrived ?? 0), reachedJobs);
      while ((reached[next] ?? Infinity) < saved.arrived) next++;
      // To stop just before the next arrival that is reached would cost more than to play on.
      if ((reached[next] ?? Infinity) < arrivedBy(place + 1)) continue;
      const waiting = waitingJobs(saved);
      if (waiting.some((job) => reachedJobs.has(job))) continue;
      replay.playUntil(saved.arrived);
      const checkpoint = takeCheckpoint(replay, saved.arrived);
      if (checkpoint === undefined || !isSameState(checkpoint, saved)) continue;
      for (const job of waiting) stage.recorder.asEarlier(job, earlier.results);
      break;
    }
  }
  if (!hasNewlyParked(stage, group, reachedJobs)) return earlier.endMs;
  const last = checkpoints.at(-1) as Checkpoint;
  return finishFrom(stage, new GroupReplay(stage, group, last), group.arrivals.subarray(0, last.arrived), reachedJobs);
}
