import { CompiledQuery, sql } from "kysely";
import { VERSIONS_QUERY, type Versions } from "../../access/catch-up.ts";
import { JOURNAL_LOCK } from "../../store/journal-lock.ts";
import { lockStatement } from "../../store/postgres.ts";
import type { Store } from "../../store/store.ts";
import { pageQuery, type Replica } from "./replica.ts";
import type { JournalRow } from "./tables.ts";

const INSERT = "insert into live_journal (seq, at, revision, records) values";

/** Calls `work` while no other instance can write and the replica has all that they wrote, and stores the entry that it gives. */
export type JournalWriter = (work: () => JournalRow | undefined) => Promise<void>;

/** An SQLite store has one instance, so the insert is the whole transaction. */
export function soleWriter({ db }: Store): JournalWriter {
  return async (work) => {
    const entry = work();
    if (entry === undefined) return;
    const { seq, at, revision, records } = entry;
    await db.executeQuery(CompiledQuery.raw(`${INSERT} (?, ?, ?, ?)`, [seq, at, revision, records]));
  };
}

/** JSON as a PostgreSQL literal. It can spell a dollar sign without one, so nothing in it can end the quotes. */
function quoteJson(json: string): string {
  return `$$${json.replaceAll("$", "\\u0024")}$$`;
}

/**
 * Takes two round trips: one for the lock and for what others have written, rules and tokens included, and one for the
 * entry and the commit. Statements that share a trip can have no parameters, so the entry is quoted.
 */
export function sharedWriter(
  store: Store,
  replica: Replica,
  catchUp: (latest: Versions) => Promise<void>,
): JournalWriter {
  return (work) =>
    store.db.connection().execute(async (db) => {
      try {
        const { position } = replica;
        const news = `select * from (${VERSIONS_QUERY}) versions left join (${pageQuery(position.seq)}) page on true order by seq`;
        // Each statement sees what was committed before it began, so the last sees all that the lock waited for.
        const { rows } = await sql
          .raw<Versions & JournalRow>(`begin; ${lockStatement(JOURNAL_LOCK)}; ${news}`)
          .execute(db);
        await catchUp(rows[0] as Versions);
        await replica.follow(db, { position, rows: rows.filter(({ seq }) => seq !== null) });
        if (!replica.trusted) await replica.reload(db);

        const entry = work();
        const values = entry && [entry.seq, entry.at, entry.revision, quoteJson(entry.records)];
        await sql.raw(values ? `${INSERT} (${values.join()}); commit` : "commit").execute(db);
      } catch (error) {
        // If this fails too, the connection is lost and its transaction with it.
        await sql`rollback`.execute(db).catch(() => {});
        throw error;
      }
    });
}
