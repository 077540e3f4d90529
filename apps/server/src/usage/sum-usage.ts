import { countJob, type DailyUsage, type UsageNames } from "@usher/advice";
import { addressOf, type Pool, PoolMap, poolLabel, type SeatRequest } from "@usher/engine";
import type { Activity, Holding, Use } from "../live/activity.ts";

const poolMaps = new WeakMap<readonly Pool[], PoolMap<Pool>>();

function hourlyPrice(holding: Holding, pools: readonly Pool[]): number {
  let byName = poolMaps.get(pools);
  if (byName === undefined) {
    byName = new PoolMap();
    for (const pool of pools) byName.set(pool, pool);
    poolMaps.set(pools, byName);
  }
  const address = holding.server.toLowerCase();
  return (
    byName.get(holding)?.servers.find((server) => addressOf(server).toLowerCase() === address)?.costPerSeatHour ?? 0
  );
}

function usageNames(source: Holding | SeatRequest): UsageNames {
  const { project, user } = source;
  return { project, user, pool: poolLabel(source), server: "server" in source ? source.server : "" };
}

/** As in a replay, seat-hours run from the job's start. */
export function sumUse(usage: DailyUsage, use: Use, until: number, pools: readonly Pool[]): void {
  const { holding, admittedAt, startedAt, neverCheckedOut } = use;
  const names = usageNames(holding);
  const { seats } = holding;
  if (startedAt !== undefined) usage.addUse(names, { seats, from: startedAt, to: until }, hourlyPrice(holding, pools));
  if (startedAt === undefined || neverCheckedOut) usage.addUnused(names, { seats, from: admittedAt, to: until });
}

export function sumActivity(usage: DailyUsage, activity: Activity, pools: readonly Pool[]): void {
  const { at } = activity;
  switch (activity.type) {
    case "started":
      countJob(usage.totalsAt(at, usageNames(activity.holding)), activity.waitedMs);
      break;
    case "released":
      sumUse(usage, activity, at, pools);
      break;
    case "gaveUp":
      usage.totalsAt(at, usageNames(activity.request)).unserved++;
      break;
    case "decided": {
      const { outcome, queued, request } = activity;
      if (outcome === "PolicyDenied") usage.totalsAt(at, usageNames(request)).denied++;
      if (outcome === "NoCapacity" && !queued) usage.totalsAt(at, usageNames(request)).unserved++;
    }
  }
}
