import { DAY_MS } from "@usher/engine";
import { sql } from "kysely";
import { batches } from "../http/pace.ts";
import type { Database } from "../store/store.ts";
import { type DecisionRow, packDecisions, unpackDecisions } from "./decision-rows.ts";
import { type HoldingRow, packHoldings, unpackHoldings } from "./holding-rows.ts";
import { type Batch, type HistoryTables, historyTables } from "./tables.ts";

/** Few enough that packing or reading a batch holds up no admission. */
export const BATCH_ROWS = 1000;

export type BatchTable = "history_holdings" | "history_decisions";

/** How rows of one kind are stored. */
export interface BatchKind<Row> {
  table: BatchTable;
  span(row: Row): [first: number, last: number];
  pack(rows: readonly Row[]): Promise<Buffer>;
  unpack(data: Uint8Array): Row[];
  /** The table's own columns. */
  describe(rows: readonly Row[]): object;
}

export const HOLDINGS: BatchKind<HoldingRow> = {
  table: "history_holdings",
  span: ({ holding: { askedAt, endedAt = askedAt } }) => [askedAt, endedAt],
  pack: packHoldings,
  unpack: unpackHoldings,
  describe: () => ({ sample: 0 }),
};

export const DECISIONS: BatchKind<DecisionRow> = {
  table: "history_decisions",
  span: ({ at }) => [at, at],
  pack: packDecisions,
  unpack: unpackDecisions,
  describe(rows) {
    const outcomes = new Set<string>();
    const names = new Set<string>();
    for (const { decided } of rows) {
      outcomes.add(decided.outcome);
      names.add(decided.request.user);
      if (decided.schedulerJob) names.add(decided.schedulerJob.id);
    }
    return {
      first_seq: rows[0]?.seq,
      last_seq: rows.at(-1)?.seq,
      outcomes: [...outcomes].join("\n"),
      names: [...names].join("\n").toLowerCase(),
    };
  },
};

/** A write whose packing is done, so that its transaction is short. Run it under the history's lock. */
export type Write = (trx: Database) => Promise<void>;

/** Stores the rows as new batches, the first of which takes the place of the batch `replacing`. */
export async function prepareBatches<Row>(
  kind: BatchKind<Row>,
  rows: readonly Row[],
  replacing?: number,
): Promise<Write> {
  const packed: Omit<Batch, "id">[] = [];
  for (const some of batches(rows, BATCH_ROWS)) {
    let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const row of some) {
      const span = kind.span(row);
      first = Math.min(first, span[0]);
      last = Math.max(last, span[1]);
    }
    const times = { first_at: Math.floor(first), last_at: Math.ceil(last) };
    packed.push({ ...times, count: some.length, ...kind.describe(some), data: await kind.pack(some) });
  }
  const nextId = sql<number>`(select coalesce(max(id), 0) + 1 from ${sql.table(kind.table)})`;
  return async (trx) => {
    const tables = historyTables(trx);
    if (replacing !== undefined) await tables.deleteFrom(kind.table).where("id", "=", replacing).execute();
    for (const [index, batch] of packed.entries()) {
      const id = (index === 0 ? replacing : undefined) ?? nextId;
      await tables
        .insertInto(kind.table)
        .values({ ...(batch as HistoryTables[BatchTable]), id })
        .execute();
    }
  };
}

/** A few rows join the last batch, or a quiet site would have a batch for each. Only on its day, as it expires whole. */
export async function prepareAppend<Row>(db: Database, kind: BatchKind<Row>, rows: readonly Row[]): Promise<Write> {
  const [first] = rows;
  if (first === undefined || rows.length > BATCH_ROWS / 4) return prepareBatches(kind, rows);
  const last: (Batch & { sample?: number }) | undefined = await historyTables(db)
    .selectFrom(kind.table)
    .selectAll()
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  const dayOf = (at: number): number => Math.floor(at / DAY_MS);
  const hasRoom = last !== undefined && !last.sample && last.count + rows.length <= BATCH_ROWS / 2;
  if (!hasRoom || dayOf(last.last_at) !== dayOf(kind.span(first)[1])) return prepareBatches(kind, rows);
  return prepareBatches(kind, [...kind.unpack(last.data), ...rows], last.id);
}
