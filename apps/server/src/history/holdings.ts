import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../store/store.ts";
import type { Period, RecordedHolding } from "./activity.ts";
import { unpackHoldings } from "./holding-rows.ts";
import { historyTables } from "./tables.ts";

const PAGE_BATCHES = 16;

/** The holdings that were open after one entry of the journal. Those that ended up to that entry are in the store. */
export interface OpenHoldings {
  seq: number;
  packed: Uint8Array[];
}

export interface HoldingsPage {
  packed: Uint8Array[];
  /** Where the next page begins, if there is one. */
  after?: number;
}

/** What reading the history takes. It is all plain data, so a worker can be supplied with it. */
export interface HistorySupplies {
  openHoldings(period: Period): Promise<OpenHoldings>;
  endedHoldings(query: Period & { after: number }): Promise<HoldingsPage>;
}

export async function readPage(db: Database, { from, to, after }: Period & { after: number }): Promise<HoldingsPage> {
  const rows = await historyTables(db)
    .selectFrom("history_holdings")
    .select(["id", "data"])
    .where("id", ">", after)
    .where("last_at", ">=", Math.floor(from))
    .where("first_at", "<", Math.ceil(to))
    .orderBy("id")
    .limit(PAGE_BATCHES)
    .execute();
  return { packed: rows.map(({ data }) => data), after: rows[PAGE_BATCHES - 1]?.id };
}

export function overlaps({ askedAt, endedAt }: RecordedHolding, { from, to }: Period): boolean {
  return askedAt < to && (endedAt === undefined || endedAt >= from);
}

/**
 * Every holding that asked before the period's end and did not end before its beginning, each once and a batch at a
 * time: those that have ended in the order of their ending, and then the open ones. It gives way between batches.
 */
export async function* readHoldings(supplies: HistorySupplies, period: Period): AsyncGenerator<RecordedHolding[]> {
  const { from, to } = period;
  const open = await supplies.openHoldings({ from, to });
  async function* unpackAll(packed: Uint8Array[]): AsyncGenerator<RecordedHolding[]> {
    for (const data of packed) {
      const holdings: RecordedHolding[] = [];
      // One that has ended since is among the open ones.
      for (const { seq, holding } of unpackHoldings(data)) {
        if (seq <= open.seq && overlaps(holding, period)) holdings.push(holding);
      }
      yield holdings;
      await nextTurn();
    }
  }
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: HoldingsPage = await supplies.endedHoldings({ from, to, after });
    yield* unpackAll(page.packed);
    after = page.after;
  }
  yield* unpackAll(open.packed);
}
