import { NOBODY } from "@usher/engine";
import type { RecentUse } from "@usher/importers/options";
import type { Period } from "../history/activity.ts";
import { type HistorySupplies, readHoldings } from "../history/holdings.ts";

/** Who held seats of the vendor's features in the period, by a job or at a desktop, and the most at once. */
export async function readRecentUse(history: HistorySupplies, vendor: string, period: Period): Promise<RecentUse[]> {
  const uses = new Map<string, RecentUse & { steps: [at: number, seats: number][] }>();
  for await (const holdings of readHoldings(history, period)) {
    for (const { request, admittedAt, endedAt = period.to } of holdings) {
      const { user, feature, seats } = request;
      if (request.vendor !== vendor || admittedAt === undefined || user === NOBODY) continue;
      const key = `${user}\0${feature}`;
      const use = uses.get(key) ?? { user, feature, seats, steps: [] };
      use.steps.push([admittedAt, seats], [endedAt, -seats]);
      uses.set(key, use);
    }
  }
  return [...uses]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, { steps, ...use }]) => {
      let held = 0;
      for (const [, seats] of steps.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
        held += seats;
        use.seats = Math.max(use.seats, held);
      }
      return use;
    });
}
