import type { LedgerMemory } from "@usher/engine";
import type { Checkpoint } from "./checkpoint.ts";
import type { GroupedPools } from "./pool-groups.ts";
import type { TableJobs } from "./table-jobs.ts";

/** By a pool's position in the inventory: its part of a checkpoint. A job that waits is in the part of each of its pools. */
export type PoolCheckpoints = Map<number, Checkpoint>;

/** The entries of a checkpoint's list, which are `width` numbers each and begin with a row. */
function entriesOf(list: readonly number[], width: number): number[][] {
  return Array.from({ length: list.length / width }, (_, entry) => list.slice(entry * width, (entry + 1) * width));
}

function emptyAt(atMs: number, memories: LedgerMemory[]): Checkpoint {
  return { arrived: 0, atMs, running: [], reservations: undefined, drawn: undefined, waiting: [], memories };
}

function addRunning(to: Checkpoint, { running, reservations, drawn }: Checkpoint, at: number): void {
  const row = running[at] as number;
  to.running.push(row, running[at + 1] as number, running[at + 2] as number);
  if (reservations?.has(row)) to.reservations = (to.reservations ?? new Map()).set(row, reservations.get(row));
  if (drawn?.has(row)) to.drawn = (to.drawn ?? new Map()).set(row, drawn.get(row));
}

/** `pools` are those that the checkpoint is of. The parts of equal states are equal, in whatever order their seats were booked. */
export function splitCheckpoint(
  whole: Checkpoint,
  pools: readonly number[],
  { poolAt }: GroupedPools,
  jobs: TableJobs,
): PoolCheckpoints {
  const { atMs, memories, running, waiting } = whole;
  const parts = new Map(pools.map((pool, number) => [pool, emptyAt(atMs, [memories[number] as LedgerMemory])]));
  const partAt = (row: number): Checkpoint => parts.get(poolAt[row] as number) as Checkpoint;
  const places = new Uint32Array(running.length / 3).map((_, entry) => entry * 3);
  for (const at of places.sort((a, b) => (running[a] as number) - (running[b] as number)))
    addRunning(partAt(running[at] as number), whole, at);
  for (const [job, cause] of entriesOf(waiting, 2) as [number, number][])
    for (const part of new Set((jobs.severalRows(job) ?? [job]).map(partAt))) part.waiting.push(job, cause);
  return parts;
}

/** The checkpoint of these pools alone. Every job that waits for one of them must need no other. */
export function joinCheckpoints(
  parts: PoolCheckpoints,
  pools: readonly number[],
  { arrivalAt }: GroupedPools,
): Checkpoint {
  const chosen = pools.map((pool) => parts.get(pool) as Checkpoint);
  const whole = emptyAt(
    (chosen[0] as Checkpoint).atMs,
    chosen.flatMap(({ memories }) => memories),
  );
  for (const part of chosen) for (let at = 0; at < part.running.length; at += 3) addRunning(whole, part, at);
  const waiting = new Map(chosen.flatMap(({ waiting }) => entriesOf(waiting, 2) as [number, number][]));
  whole.waiting = [...waiting].sort(([a], [b]) => (arrivalAt[a] as number) - (arrivalAt[b] as number)).flat();
  return whole;
}
