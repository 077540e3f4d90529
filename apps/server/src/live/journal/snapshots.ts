import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { JOURNAL_LOCK } from "../../store/journal-lock.ts";
import type { Database, Store } from "../../store/store.ts";
import { LiveState } from "../state/live-state.ts";
import { restoreRecord, type Snapshot, type SnapshotRecord } from "../state/snapshot.ts";
import { decodeRecords, encodeRecords } from "./records.ts";
import type { JournalTables } from "./tables.ts";

/** The last entry that the stored snapshot covers. */
export async function snapshotSeq(db: Database): Promise<number> {
  return (await db.withTables<JournalTables>().selectFrom("live_snapshot").select("seq").executeTakeFirst())?.seq ?? 0;
}

/** Writes a part at a time, while admissions go on. The snapshot counts only once all its parts are there. */
export async function saveSnapshot(store: Store, snapshot: Snapshot): Promise<void> {
  const { seq } = snapshot;
  if (seq <= (await snapshotSeq(store.db))) return;
  const tables = store.db.withTables<JournalTables>();
  const id = randomUUID();
  let parts = 0;
  for (const records of snapshot.parts()) {
    await tables
      .insertInto("live_snapshot_parts")
      .values({ seq, id, part: parts++, records: encodeRecords(records) })
      .execute();
    await nextTurn();
  }
  await store.transaction(JOURNAL_LOCK, async (trx) => {
    if (seq <= (await snapshotSeq(trx))) return;
    await trx.withTables<JournalTables>().deleteFrom("live_snapshot").execute();
    await trx.withTables<JournalTables>().insertInto("live_snapshot").values({ seq, id, parts }).execute();
  });

  const outdated = await tables
    .selectFrom("live_snapshot_parts")
    .select(["id", "part"])
    .where("seq", "<", seq)
    .execute();
  for (const old of outdated) {
    await tables.deleteFrom("live_snapshot_parts").where("id", "=", old.id).where("part", "=", old.part).execute();
    await nextTurn();
  }
}

export async function loadSnapshot(db: Database): Promise<LiveState> {
  const tables = db.withTables<JournalTables>();
  const { id = "", parts = 0 } = (await tables.selectFrom("live_snapshot").selectAll().executeTakeFirst()) ?? {};
  const state = new LiveState();
  for (let part = 0; part < parts; part++) {
    const { records } = await tables
      .selectFrom("live_snapshot_parts")
      .select("records")
      .where("id", "=", id)
      .where("part", "=", part)
      .executeTakeFirstOrThrow();
    for (const record of decodeRecords<SnapshotRecord>(records)) restoreRecord(state, record);
    await nextTurn();
  }
  return state;
}
