import type { Figures } from "@usher/simulator";

type Standing = Pick<Figures, "cost" | "meanWaitMs"> & Partial<Pick<Figures, "p95WaitMs">>;

/** The 95th percentile is often 0 on both sides, so a tie there beats nothing. */
function beats(one: Standing, other: Standing): boolean {
  if (one.cost < other.cost && (one.p95WaitMs ?? 0) < (other.p95WaitMs ?? 0)) return true;
  const isNoWorse = one.cost <= other.cost && one.meanWaitMs <= other.meanWaitMs;
  return isNoWorse && (one.cost < other.cost || one.meanWaitMs < other.meanWaitMs);
}

/** Those that no other beats in cost and in waiting both. Of equals, the first. */
export function unbeaten<Item>(items: readonly Item[], standing: (item: Item) => Standing): Item[] {
  const all = items.map(standing);
  return items.filter((_, at) => {
    const mine = all[at] as Standing;
    const isRepeat = all.findIndex(({ cost, meanWaitMs }) => cost === mine.cost && meanWaitMs === mine.meanWaitMs) < at;
    return !isRepeat && !all.some((other) => beats(other, mine));
  });
}

/** First those that give nothing up, the cheapest leading. Then those that trade, the shortest waits leading. */
export function bestFirst(before: Figures): (a: Figures, b: Figures) => number {
  const trades = (after: Figures): boolean =>
    (["cost", "meanWaitMs", "p95WaitMs"] as const).some((name) => after[name] > before[name]);
  return (a, b) => Number(trades(a)) - Number(trades(b)) || (trades(a) ? a.meanWaitMs - b.meanWaitMs : a.cost - b.cost);
}
