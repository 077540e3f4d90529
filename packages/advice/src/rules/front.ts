import type { Figures } from "@usher/simulator";

/** The 95th percentile is often 0 on both sides, so a tie there beats nothing. */
function beats(one: Figures, other: Figures): boolean {
  if (one.cost < other.cost && one.p95WaitMs < other.p95WaitMs) return true;
  const isNoWorse = one.cost <= other.cost && one.meanWaitMs <= other.meanWaitMs;
  return isNoWorse && (one.cost < other.cost || one.meanWaitMs < other.meanWaitMs);
}

/** Those that no other beats in cost and in waiting both. Of equals, the first. */
function unbeaten<Item>(items: readonly Item[], standing: (item: Item) => Figures): Item[] {
  const all = items.map(standing);
  return items.filter((_, at) => {
    const mine = all[at] as Figures;
    const isRepeat = all.findIndex(({ cost, meanWaitMs }) => cost === mine.cost && meanWaitMs === mine.meanWaitMs) < at;
    return !isRepeat && !all.some((other) => beats(other, mine));
  });
}

/** First those that give nothing up, the cheapest leading. Then those that trade, the shortest waits leading. */
function bestFirst(before: Figures): (a: Figures, b: Figures) => number {
  const trades = (after: Figures): boolean =>
    (["cost", "meanWaitMs", "p95WaitMs"] as const).some((name) => after[name] > before[name]);
  return (a, b) => Number(trades(a)) - Number(trades(b)) || (trades(a) ? a.meanWaitMs - b.meanWaitMs : a.cost - b.cost);
}

/** The suggestions worth showing among those found, in order. */
export function bestOf<Found extends Record<"before" | "after", Figures>>(found: readonly Found[]): Found[] {
  return unbeaten(found, ({ after }) => after).sort((a, b) => bestFirst(a.before)(a.after, b.after));
}
