import { BATCH_ROWS, type BatchKind, DECISIONS, HOLDINGS, prepareBatches } from "../../../history/batches.ts";
import type { DecisionRow } from "../../../history/decision-rows.ts";
import type { HoldingRow } from "../../../history/holding-rows.ts";
import type { Database } from "../../store.ts";
import { decisionsIn, JobFollower, type OldEvent } from "./old-events.ts";
import { readPrices } from "./prices.ts";

const PAGE_ROWS = 200;

type Tables = {
  live_journal: { seq: number; at: number; revision: number; records: string };
  live_followers: { name: string; seq: number };
  history_place: { seq: number; counted_seq: number };
};

/** Puts the journal's decisions, and the jobs that have ended, into the history. The others will end in the live state. */
export async function convertJournal(database: Database): Promise<void> {
  const db = database.withTables<Tables>();
  const follower = new JobFollower(await readPrices(database));
  const holdings: HoldingRow[] = [];
  const decisions: DecisionRow[] = [];
  async function store<Row>(kind: BatchKind<Row>, rows: Row[], atLeast: number): Promise<void> {
    while (rows.length >= atLeast) await (await prepareBatches(kind, rows.splice(0, BATCH_ROWS)))(database);
  }

  const page = db
    .selectFrom("live_journal")
    .select(["seq", "at", "revision", "records"])
    .orderBy("seq")
    .limit(PAGE_ROWS);
  let lastSeq = 0;
  for (let isLast = false; !isLast; ) {
    const entries = await page.where("seq", ">", lastSeq).execute();
    for (const { seq, at, revision, records } of entries) {
      const events: OldEvent[] = JSON.parse(records).records;
      for (const [place, decided] of events.flatMap(decisionsIn).entries()) {
        if (decided) decisions.push({ seq, at, revision, place, decided });
      }
      for (const event of events)
        for (const holding of follower.read(event, at, revision)) holdings.push({ seq, holding });
      lastSeq = seq;
    }
    isLast = entries.length < PAGE_ROWS;
    await store(HOLDINGS, holdings, isLast ? 1 : BATCH_ROWS);
    await store(DECISIONS, decisions, isLast ? 1 : BATCH_ROWS);
  }
  const counted = await db.selectFrom("live_followers").select("seq").where("name", "=", "usage").executeTakeFirst();
  await db
    .insertInto("history_place")
    .values({ seq: lastSeq, counted_seq: Math.min(counted?.seq ?? 0, lastSeq) })
    .execute();
}
