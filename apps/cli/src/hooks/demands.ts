import type { Demand } from "@usher/importers/lsf-requirement";
import type { HookSettings } from "./hook-settings.ts";

export type Seats = { vendor: string; feature: string; seats: number };

/** The `vendor:feature` that a scheduler's name for a licence stands for. `matlab` also covers `matlab@server`. */
export function findPool(name: string, licences: HookSettings["licences"]): string | undefined {
  const find = (wanted: string): string | undefined =>
    Object.entries(licences).find(([known]) => known.toLowerCase() === wanted.toLowerCase())?.[1];
  return find(name) ?? find(name.replace(/@.*/, ""));
}

/** The pools that several of the names lead to, and that the scheduler therefore counts more than once. */
export function aliasedPools(names: string[], licences: HookSettings["licences"]): string[] {
  const pools = names.flatMap((name) => findPool(name, licences) ?? []);
  return [...new Set(pools.filter((pool, index) => pools.indexOf(pool) !== index))];
}

/** The seats that Usher manages among the demands, one entry for each pool. */
export function managedSeats(demands: Demand[], licences: HookSettings["licences"]): Seats[] {
  const totals = new Map<string, number>();
  for (const { name, count } of demands) {
    const pool = findPool(name, licences);
    if (pool !== undefined && count > 0) totals.set(pool, (totals.get(pool) ?? 0) + count);
  }
  return Array.from(totals, ([pool, total]) => {
    const colon = pool.indexOf(":");
    return { vendor: pool.slice(0, colon), feature: pool.slice(colon + 1), seats: Math.ceil(total) };
  });
}
