import { type Policy, type Pool, PoolMap } from "@usher/engine";
import { arrivalOrder, poolCodeAt, type RequestTable, textAt } from "../request-table.ts";
import { jobsOf } from "./table-jobs.ts";

/** Pools that jobs of several licences, draws or a budget tie together. What happens in one group changes nothing in another. */
export interface PoolGroup {
  /** Their positions in the inventory, in rising order. */
  pools: number[];
  /** The first row of each job, and each outside request, in order of arrival. */
  arrivals: Uint32Array;
}

export interface GroupedPools {
  /** Each pool is in one. The last has those that nobody asks for, and the jobs that want none of the inventory. */
  groups: PoolGroup[];
  /** By row: its pool's position in the inventory, or -1. */
  poolAt: Int32Array;
  /** By row: its job's position in `groups`, and there in `arrivals`. */
  groupAt: Uint32Array;
  arrivalAt: Uint32Array;
  /** By then, every request has been made and, had none waited, would have ended. */
  spanMs: number;
}

function poolPositions(table: RequestTable, byName: PoolMap<number>): Int32Array {
  const byCode = new Map<number, number>();
  const positions = new Int32Array(table.count);
  for (let row = 0; row < table.count; row++) {
    const code = poolCodeAt(table, row);
    let position = byCode.get(code);
    if (position === undefined) {
      const name = { vendor: textAt(table, table.vendor, row), feature: textAt(table, table.feature, row) };
      position = byName.get(name) ?? -1;
      byCode.set(code, position);
    }
    positions[row] = position;
  }
  return positions;
}

/** Sets of pools that can be joined. */
class Ties {
  readonly #parents: Uint32Array;

  constructor(count: number) {
    this.#parents = new Uint32Array(count).map((_, position) => position);
  }

  root(position: number): number {
    const parents = this.#parents;
    while (parents[position] !== position) {
      parents[position] = parents[parents[position] as number] as number;
      position = parents[position] as number;
    }
    return position;
  }

  join(a: number, b: number): void {
    this.#parents[this.root(a)] = this.root(b);
  }
}

function spanOf({ atMs, durationMs, count }: RequestTable): number {
  let spanMs = 0;
  for (let row = 0; row < count; row++)
    spanMs = Math.max(spanMs, (atMs[row] as number) + (durationMs[row] === Infinity ? 0 : (durationMs[row] as number)));
  return spanMs;
}

function group(table: RequestTable, pools: readonly Pool[], tiesAll: boolean): GroupedPools {
  const jobs = jobsOf(table);
  const byName = new PoolMap<number>();
  for (const [position, pool] of pools.entries()) byName.set(pool, position);
  const poolAt = poolPositions(table, byName);
  const ties = new Ties(pools.length);
  for (const [position, { vendor, draws = [] }] of pools.entries()) {
    if (tiesAll) ties.join(position, 0);
    for (const { feature } of draws) ties.join(position, byName.get({ vendor, feature }) ?? position);
  }
  const poolOfJob = new Int32Array(table.count).fill(-1);
  for (let row = 0; row < table.count; row++) {
    const [job, pool] = [jobs.jobAt(row), poolAt[row] as number];
    if (poolOfJob[job] === -1) poolOfJob[job] = pool;
    else if (pool >= 0) ties.join(pool, poolOfJob[job] as number);
  }

  const numbers = new Int32Array(pools.length).fill(-1);
  let last = 0;
  for (const pool of poolOfJob) if (pool >= 0 && numbers[ties.root(pool)] === -1) numbers[ties.root(pool)] = last++;
  const groupOf = (pool: number): number =>
    pool < 0 || numbers[ties.root(pool)] === -1 ? last : (numbers[ties.root(pool)] as number);

  const groupAt = new Uint32Array(table.count);
  const arrivalAt = new Uint32Array(table.count);
  const sizes = new Uint32Array(last + 1);
  for (const row of arrivalOrder(table)) {
    if (jobs.jobAt(row) !== row) continue;
    groupAt[row] = groupOf(poolOfJob[row] as number);
    arrivalAt[row] = (sizes[groupAt[row] as number] as number)++;
  }
  const groups = Array.from(sizes, (size): PoolGroup => ({ pools: [], arrivals: new Uint32Array(size) }));
  for (const position of pools.keys()) groups[groupOf(position)]?.pools.push(position);
  for (let row = 0; row < table.count; row++) {
    const job = jobs.jobAt(row);
    groupAt[row] = groupAt[job] as number;
    arrivalAt[row] = arrivalAt[job] as number;
    (groups[groupAt[row] as number] as PoolGroup).arrivals[arrivalAt[row] as number] = job;
  }
  return { groups, poolAt, groupAt, arrivalAt, spanMs: spanOf(table) };
}

/** Enough for the saved policy and the drafts that are tried on it. */
const MOST_KEPT = 3;
const kept = new WeakMap<RequestTable, Map<string, GroupedPools>>();

/** The same object for as long as the same pools are tied in the same way. */
export function groupPools(table: RequestTable, pools: readonly Pool[], policy: Policy): GroupedPools {
  // A bill covers every pool.
  const tiesAll = policy.spendingFacts.has("projectCostThisMonth") || policy.spendingFacts.has("serverCostThisMonth");
  const key = JSON.stringify([tiesAll, pools.map(({ vendor, feature, draws }) => [vendor, feature, draws])]);
  const known = kept.get(table) ?? new Map<string, GroupedPools>();
  const grouped = known.get(key) ?? group(table, pools, tiesAll);
  known.delete(key);
  kept.set(table, known.set(key, grouped));
  if (known.size > MOST_KEPT) known.delete(known.keys().next().value as string);
  return grouped;
}
