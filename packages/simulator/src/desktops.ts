import { type Coverage, DAY_MS, type Pool, PoolMap, type PoolName } from "@usher/engine";
import { SIMULATION_LIMITS } from "./limits.ts";
import { recordedRunAt, seatsBeyondJobs } from "./own-checkouts.ts";
import { type RequestTable, RequestTableBuilder, requestAt } from "./request-table.ts";
import { toWorkload, type Workload, type WorkloadProfile } from "./workload.ts";

/** What polls have recorded of a period. Times are from its beginning. */
export interface RecordedDesktops {
  checkouts: RequestTable;
  watched: Coverage["watched"];
  /** The most seats that were ever seen in use outside Usher. */
  mostSeen: (PoolName & { seats: number })[];
}

export interface WorkloadWithDesktops extends Workload {
  /** The rows that were added, after the workload's own. */
  desktops?: RequestTable;
}

/** A pool that was polled for less of the period than this lacks desktops. */
const WATCHED_SHARE = 0.9;

/** In any pool. */
export function lacksDesktops({ coverage }: WorkloadProfile): boolean {
  return !coverage?.hasAllUse || coverage.onlyIn !== undefined;
}

/** Outside requests are taken for all of the desktops, unless the workload says that they are those of some pools only. */
export function bringsDesktops({ table, profile }: Workload): boolean {
  return !lacksDesktops(profile) || (table.outside.includes(1) && !profile.coverage?.onlyIn);
}

/** For a workload that lacks desktops: whether a pool is not one of those that it has logs of. */
export function isUnlogged({ coverage }: WorkloadProfile): (pool: PoolName) => boolean {
  const logged = new PoolMap<true>();
  for (const pool of coverage?.onlyIn ?? []) logged.set(pool, true);
  return (pool) => !logged.get(pool);
}

/** In epoch milliseconds: no checkout beyond it is laid under the workload. */
export function desktopPeriod({ start, spanMs }: WorkloadProfile): { from: number; to: number } {
  return { from: Date.parse(start), to: Date.parse(start) + spanMs + DAY_MS };
}

function lastEndMs({ table, profile }: Workload): number {
  let lastMs = profile.spanMs + 1;
  for (let row = 0; row < table.count; row++) lastMs = Math.max(lastMs, recordedRunAt(table, row)?.toMs ?? 0);
  return Math.min(lastMs, profile.spanMs + DAY_MS);
}

/** Adds the checkouts of its period that are not its jobs' own to a workload that lacks desktops, and notes where none are known. */
export async function layDesktops(
  workload: Workload,
  inventory: readonly Pool[],
  read: (period: { from: number; to: number }) => Promise<RecordedDesktops>,
): Promise<WorkloadWithDesktops> {
  const { table, profile } = workload;
  if (!lacksDesktops(profile) || table.count === 0) return workload;
  const from = Date.parse(profile.start);
  const recorded = await read({ from, to: from + lastEndMs(workload) });
  const lacks = isUnlogged(profile);
  const lacking = inventory.filter(lacks);
  // Reading stops at the limit, and some of the desktops must not pass for all.
  const watched = recorded.checkouts.count > SIMULATION_LIMITS.requests ? [] : recorded.watched.filter(lacks);
  const unwatched = findUnwatched(workload, lacking, { ...recorded, watched });
  if (watched.length + unwatched.length === 0) return workload;

  const desktops = watched.length > 0 ? notOfJobs(table, recorded.checkouts, lacking) : undefined;
  const { onlyIn, watched: own = [], estimated } = profile.coverage ?? {};
  const coverage = {
    hasAllUse: true,
    watched: onlyIn ? [...own, ...watched] : watched,
    unwatched,
    ...(estimated && { estimated }),
  };
  const laid = toWorkload({ ...profile, requests: [], coverage }, withRows(table, desktops));
  return { table: laid.table, profile: { ...laid.profile, laidDesktops: desktops?.count }, desktops };
}

function notOfJobs(jobs: RequestTable, checkouts: RequestTable, inventory: readonly Pool[]): RequestTable {
  const listed = new PoolMap<true>();
  for (const pool of inventory) listed.set(pool, true);
  const builder = new RequestTableBuilder();
  for (const [row, seats] of seatsBeyondJobs(jobs, checkouts).entries()) {
    const request = requestAt(checkouts, row);
    if (seats > 0 && listed.get(request)) builder.add({ ...request, seats });
  }
  return builder.finish();
}

function findUnwatched(
  { table, profile }: Workload,
  inventory: readonly Pool[],
  recorded: RecordedDesktops,
): Coverage["unwatched"] {
  const firstMs = table.atMs.reduce((first, atMs) => Math.min(first, atMs));
  const lastMs = profile.spanMs + 1;
  const watchedMs = new PoolMap<number>();
  for (const pool of recorded.watched) {
    const parts = pool.periods.map(([fromMs, toMs]) => Math.max(0, Math.min(toMs, lastMs) - Math.max(fromMs, firstMs)));
    watchedMs.set(
      pool,
      parts.reduce((sum, ms) => sum + ms, 0),
    );
  }
  const seen = new PoolMap<number>();
  for (const pool of recorded.mostSeen) seen.set(pool, pool.seats);
  return inventory.flatMap((pool) => {
    // An imported status report leaves its count in the inventory.
    const outsideSeats = Math.max(
      seen.get(pool) ?? 0,
      pool.servers.reduce((sum, { consumed }) => sum + consumed, 0),
    );
    const isWatched = (watchedMs.get(pool) ?? 0) >= WATCHED_SHARE * (lastMs - firstMs);
    return isWatched || outsideSeats === 0 ? [] : { vendor: pool.vendor, feature: pool.feature, outsideSeats };
  });
}

/** The table's own rows keep their numbers. */
export function withRows(table: RequestTable, more: RequestTable | undefined): RequestTable {
  if (!more?.count) return table;
  const builder = new RequestTableBuilder(table.count + more.count);
  for (const part of [table, more]) for (let row = 0; row < part.count; row++) builder.add(requestAt(part, row));
  return builder.finish();
}
