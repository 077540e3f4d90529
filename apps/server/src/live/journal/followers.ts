import { setImmediate as nextTurn } from "node:timers/promises";
import type { Core } from "../../core.ts";
import type { Database, StoreTransaction } from "../../store/store.ts";
import { type Activity, activitiesIn } from "../activity.ts";
import type { LiveEvent } from "../state/events.ts";
import { decodeRecords } from "./records.ts";
import type { JournalTables } from "./tables.ts";

const FOLLOW_MS = 5000;
const PAGE_ROWS = 8;
const BATCH_EVENTS = 200;

/** Writes through `trx` alone, in which the follower's place also moves. On SQLite, admissions wait meanwhile. */
export type Consumer = (trx: StoreTransaction, activities: Activity[]) => Promise<void>;

export interface Follower {
  /** Resolves once everything that is committed now has been consumed. It also runs every few seconds by itself. */
  catchUp(): Promise<void>;
  close(): Promise<void>;
}

async function lastTaken(db: Database, name: string): Promise<number> {
  const followers = db.withTables<JournalTables>().selectFrom("live_followers");
  return (await followers.select("seq").where("name", "=", name).executeTakeFirst())?.seq ?? 0;
}

async function takeBatch(trx: StoreTransaction, name: string, upTo: number, consume: Consumer): Promise<void> {
  const tables = trx.withTables<JournalTables>();
  const activities: Activity[] = [];
  let seq = await lastTaken(trx, name);
  let events = 0;
  while (seq < upTo && events < BATCH_EVENTS) {
    const rows = await tables
      .selectFrom("live_journal")
      .select(["seq", "at", "revision", "records"])
      .where("seq", ">", seq)
      .where("transient", "=", 0)
      .orderBy("seq")
      .limit(PAGE_ROWS)
      .execute();
    if (rows.length === 0) seq = upTo;
    for (const row of rows) {
      if (events >= BATCH_EVENTS) break;
      const entry = decodeRecords<LiveEvent>(row.records);
      for (const event of entry) activities.push(...activitiesIn(event, row));
      events += entry.length;
      seq = row.seq;
    }
  }
  if (activities.length > 0) await consume(trx, activities);
  await tables
    .insertInto("live_followers")
    .values({ name, seq })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ seq }))
    .execute();
}

/** Hands `consume` each committed activity exactly once and in order, across restarts and instances. */
export function followJournal({ store, log }: Pick<Core, "store" | "log">, name: string, consume: Consumer): Follower {
  let closed = false;
  let latest: Promise<unknown> = Promise.resolve();

  async function run(): Promise<void> {
    const journal = store.db.withTables<JournalTables>().selectFrom("live_journal");
    const upTo = (await journal.select("seq").orderBy("seq", "desc").limit(1).executeTakeFirst())?.seq ?? 0;
    while (!closed && (await lastTaken(store.db, name)) < upTo) {
      await store.transaction(`follower ${name}`, (trx) => takeBatch(trx, name, upTo, consume));
      await nextTurn();
    }
  }

  function catchUp(): Promise<void> {
    const caughtUp = latest.then(run);
    latest = caughtUp.catch(() => {});
    return caughtUp;
  }

  const timer = setTimeout(async () => {
    await catchUp().catch((err) => log.warn({ err, follower: name }, "could not follow the admission journal"));
    if (!closed) timer.refresh();
  }, FOLLOW_MS).unref();

  return {
    catchUp,
    async close() {
      closed = true;
      clearTimeout(timer);
      await latest;
    },
  };
}
