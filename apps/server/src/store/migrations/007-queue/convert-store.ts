import type { Kysely } from "kysely";
import type { Database } from "../../store.ts";
import { type OldSnapshot, RecordConverter } from "./convert-records.ts";

const PAGE_ROWS = 200;
const PART_RECORDS = 250;

type Tables = {
  live_journal: { seq: number; at: number; names: string; records: string };
  live_snapshot: { seq: number; state: string };
  live_snapshot_parts: { id: string; part: number; seq: number; records: string };
};

export interface SnapshotRow {
  seq: number;
  id: string;
  parts: number;
}

const encode = (records: object[]): string => JSON.stringify({ version: 2, records });

async function convertEntries(
  db: Kysely<Tables>,
  converter: RecordConverter,
  after: number,
  upTo: number,
): Promise<void> {
  const page = db.selectFrom("live_journal").selectAll().where("seq", "<=", upTo).orderBy("seq").limit(PAGE_ROWS);
  for (let done = after; ; ) {
    const rows = await page.where("seq", ">", done).execute();
    const last = rows.at(-1)?.seq;
    if (last === undefined) return;
    const converted = rows.map((row) => {
      const { records, newNames } = converter.entry(JSON.parse(row.records), row.at);
      return { ...row, records: encode(records), names: row.names + newNames.toLowerCase() };
    });
    // Two statements for a page, where updates would take one for each row.
    await db.deleteFrom("live_journal").where("seq", ">", done).where("seq", "<=", last).execute();
    await db.insertInto("live_journal").values(converted).execute();
    done = last;
  }
}

async function convertSnapshot(db: Kysely<Tables>, converter: RecordConverter, old: OldSnapshot): Promise<SnapshotRow> {
  const records = converter.snapshot(old);
  const row = { seq: old.seq, id: "format-6", parts: Math.ceil(records.length / PART_RECORDS) };
  for (let part = 0; part < row.parts; part++) {
    const text = encode(records.slice(part * PART_RECORDS, (part + 1) * PART_RECORDS));
    await db.insertInto("live_snapshot_parts").values({ id: row.id, part, seq: row.seq, records: text }).execute();
  }
  return row;
}

/** Rewrites the journal in place and the snapshot as parts, and returns the row that will name those parts. */
export async function convertStore(database: Database): Promise<SnapshotRow | undefined> {
  const db = database.withTables<Tables>();
  const converter = new RecordConverter();
  const old = await db.selectFrom("live_snapshot").selectAll().executeTakeFirst();
  await convertEntries(db, converter, 0, old?.seq ?? 0);
  const row = old && (await convertSnapshot(db, converter, JSON.parse(old.state)));
  await convertEntries(db, converter, old?.seq ?? 0, Number.MAX_SAFE_INTEGER);
  return row;
}
