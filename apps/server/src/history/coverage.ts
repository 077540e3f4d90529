import { groupBy, PoolMap, type PoolName } from "@usher/engine";
import type { Period } from "./activity.ts";
import type { Watch } from "./watches.ts";

/** What polls have shown of a pool. */
export interface WatchedPool extends PoolName {
  /** In order. A gap in the polls of one of its servers is a gap for the pool. */
  periods: Period[];
  /** The sum of the most seats that each of its servers showed in use outside Usher. */
  mostOutside: number;
  /** For how long in a period the least full of its servers had every seat in use. */
  fullMsIn(period: Period): number;
}

/** The times that lie in some server's watch, and between two watches of no server. Each list is in order. */
function commonPeriods(byServer: readonly Watch[][]): Period[] {
  const steps: { at: number; watching: number; inGap: number }[] = [];
  for (const watches of byServer) {
    for (const [index, { from, to }] of watches.entries()) {
      steps.push({ at: from, watching: 1, inGap: index > 0 ? -1 : 0 });
      steps.push({ at: to, watching: -1, inGap: index < watches.length - 1 ? 1 : 0 });
    }
  }
  steps.sort((a, b) => a.at - b.at);
  const periods: Period[] = [];
  let [watching, inGap] = [0, 0];
  for (const [index, step] of steps.entries()) {
    watching += step.watching;
    inGap += step.inGap;
    const to = steps[index + 1]?.at ?? step.at;
    if (watching === 0 || inGap > 0 || to === step.at) continue;
    const last = periods.at(-1);
    if (last?.to === step.at) last.to = to;
    else periods.push({ from: step.at, to });
  }
  return periods;
}

/** `watches` are in order of their beginning. */
export function watchedPools(watches: readonly Watch[]): PoolMap<WatchedPool> {
  const pools = new PoolMap<WatchedPool>();
  for (const ofPool of groupBy(watches, ({ vendor, feature }) => JSON.stringify([vendor, feature])).values()) {
    const { vendor, feature } = ofPool[0] as Watch;
    const byServer = [...groupBy(ofPool, ({ server }) => server.toLowerCase()).values()];
    let mostOutside = 0;
    for (const ofServer of byServer)
      mostOutside += ofServer.reduce((most, each) => Math.max(most, each.mostOutside), 0);
    const poolFullMsIn = (period: Period): number => {
      const isInPeriod = ({ from, to }: Watch): boolean => from < period.to && to > period.from;
      const watched = byServer.filter((ofServer) => ofServer.some(isInPeriod));
      const fullMs = watched.map((ofServer) => ofServer.reduce((sum, watch) => sum + fullMsIn(period, watch), 0));
      return fullMs.length === 0 ? 0 : Math.round(Math.min(...fullMs));
    };
    const periods = commonPeriods(byServer);
    pools.set({ vendor, feature }, { vendor, feature, periods, mostOutside, fullMsIn: poolFullMsIn });
  }
  return pools;
}

/** A watch keeps only the sum of its full time, so a period that cuts it gets its share. */
function fullMsIn({ from, to }: Period, watch: Watch): number {
  if (watch.full === undefined) return 0;
  const { ms, until } = watch.full;
  return (ms * Math.max(0, Math.min(to, until) - Math.max(from, watch.from))) / (until - watch.from);
}
