import { setImmediate } from "node:timers/promises";
import { type ExpressionBuilder, type ExpressionWrapper, type SqlBool, sql } from "kysely";
import type { Database } from "../../store/store.ts";
import type { Change } from "../changes.ts";
import type { Revision } from "../revision.ts";
import {
  fromColumn,
  itemKey,
  type RevisionTables,
  ROWS_PER_READ,
  revisionTables,
  UNFINISHED,
} from "../revision-tables.ts";
import type { Tenure } from "./renames.ts";

/** Narrows history to the changes of one document, or to those with some text in their id or author. */
export interface HistoryFilter {
  tenures?: Tenure[];
  text?: string;
}

type ChangeRows = ExpressionBuilder<RevisionTables, "revision_changes">;
type RowTest = ExpressionWrapper<RevisionTables, "revision_changes", SqlBool>;

function contains(column: string, text: string): RowTest {
  const pattern = `%${text.toLowerCase().replaceAll(/[!%_]/g, "!$&")}%`;
  return sql`lower(${sql.ref(column)}) like ${pattern} escape '!'` as unknown as RowTest;
}

function isDuring(rows: ChangeRows, tenures: Tenure[]): RowTest {
  return rows.or(
    tenures.map(({ from, until, ...name }) =>
      rows("item_key", "=", itemKey(name)).and("revision", ">=", from).and("revision", "<", until),
    ),
  );
}

function hasInId(rows: ChangeRows, text: string): RowTest {
  return rows.or([contains("item_id", text), contains("renamed_from", text)]);
}

/** Newest first, from just below `before`. */
export async function readRevisions(
  db: Database,
  before: number,
  limit: number,
  { tenures, text }: HistoryFilter = {},
): Promise<Revision[]> {
  const changes = revisionTables(db).selectFrom("revision_changes").select("revision");
  let query = revisionTables(db).selectFrom("revisions").select("entry").where("revision", "<", before);
  if (tenures)
    query = query.where(
      "revision",
      "in",
      changes.where((rows) => isDuring(rows, tenures)),
    );
  if (text) {
    const naming = changes
      .where(sql.ref("revision"), "=", sql.ref("revisions.revision"))
      .where((rows) => hasInId(rows, text));
    query = query.where(({ or, exists }) => or([contains("actor", text), exists(naming)]));
  }
  const rows = await query.where("entry", "!=", UNFINISHED).orderBy("revision", "desc").limit(limit).execute();
  return rows.map(({ entry }) => JSON.parse(entry));
}

export async function readRevision(db: Database, revision: number): Promise<Revision | undefined> {
  const [entry] = await readRevisions(db, revision + 1, 1);
  return entry?.revision === revision ? entry : undefined;
}

/** The changes that a revision shows. */
export async function readChanges(
  db: Database,
  { revision, changeCount }: Revision,
  { tenures, text, offset = 0, limit = changeCount }: HistoryFilter & { offset?: number; limit?: number } = {},
): Promise<Change[]> {
  let query = revisionTables(db).selectFrom("revision_changes").selectAll().where("revision", "=", revision);
  if (tenures) query = query.where((rows) => isDuring(rows, tenures));
  if (text) query = query.where((rows) => hasInId(rows, text));
  query = query.where("position", "<", changeCount).orderBy("position");
  const changes: Change[] = [];
  for (let next: number | undefined = offset; next !== undefined; await setImmediate()) {
    const wanted = Math.min(ROWS_PER_READ, limit - changes.length);
    const rows: RevisionTables["revision_changes"][] = await query
      .where("position", ">=", next)
      .limit(wanted)
      .execute();
    for (const { kind, item_id: id, before_json, after_json, renamed_from } of rows) {
      const [before, after] = [fromColumn(before_json), fromColumn(after_json)];
      changes.push({ kind, id, before, after, renamedFrom: renamed_from ?? undefined } as Change);
    }
    const last = rows[ROWS_PER_READ - 1];
    next = last && last.position + 1;
  }
  return changes;
}
