import { type Locale, PoolMap, type PoolName, poolLabel } from "@usher/engine";
import { type Figures, formatDuration, type PoolTotals } from "@usher/simulator";
import { messages } from "../messages.ts";

/** A pool whose jobs wait longer, or cost more, under a suggestion. */
export interface WorsePool extends PoolName {
  before: Figures;
  after: Figures;
}

const WEIGHED = ["p95WaitMs", "meanWaitMs", "maxWaitMs", "cost"] as const;
/** Less than this is the rounding of a sum. */
const NOTICEABLE = 1e-6;
/** Of a pool that is drawn on only under the suggestion. */
const UNUSED: Figures = { cost: 0, meanWaitMs: 0, p95WaitMs: 0, maxWaitMs: 0, unserved: 0 };

function added({ before, after }: WorsePool, name: keyof Figures): number {
  return after[name] - before[name];
}

function worseFigures(pool: WorsePool): (typeof WEIGHED)[number][] {
  return WEIGHED.filter((name) => added(pool, name) > NOTICEABLE);
}

export function findWorsePools(today: PoolTotals[], suggested: PoolTotals[]): WorsePool[] {
  const todays = new PoolMap<Figures>();
  for (const pool of today) todays.set(pool, pool.figures);
  return suggested
    .map((pool) => ({
      vendor: pool.vendor,
      feature: pool.feature,
      before: todays.get(pool) ?? UNUSED,
      after: pool.figures,
    }))
    .filter((pool) => worseFigures(pool).length > 0)
    .sort((a, b) => added(b, "p95WaitMs") - added(a, "p95WaitMs") || added(b, "meanWaitMs") - added(a, "meanWaitMs"));
}

export function describeWorsePool(pool: WorsePool, locale: Locale): string {
  const t = messages[locale];
  const changes = worseFigures(pool).map((name) => {
    const show = (figures: Figures): string =>
      name === "cost"
        ? figures.cost.toLocaleString(locale, { maximumFractionDigits: 2 })
        : formatDuration(figures[name], locale);
    return t.change(t.figures[name], show(pool.before), show(pool.after));
  });
  return t.worsePool(poolLabel(pool), changes);
}
