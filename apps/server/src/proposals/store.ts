import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import { batches, paced } from "../http/pace.ts";
import type { VersionedEdit } from "../policy/edits.ts";
import type { Database } from "../store/store.ts";
import { ACTIVE_STATES, type Comment, type ProposalState } from "./proposal.ts";
import { type ProposalRecord, proposalState } from "./record.ts";

type Tables = {
  proposals: { id: number; state: ProposalState; due_at: number | null; failed: number; record: string };
  /** Never changed once written, so they can be stored ahead of the record that names them. */
  proposal_edits: { edits_id: string; part: number; edits: string };
  proposal_comments: { proposal_id: number; position: number; comment: string };
};

const EDITS_PER_PART = 50;
const PARTS_PER_READ = 10;

function tables(db: Database): Kysely<Tables> {
  return db.withTables<Tables>();
}

export async function nextId(db: Database): Promise<string> {
  const { last } = await tables(db)
    .selectFrom("proposals")
    .select(({ fn }) => fn.max("id").as("last"))
    .executeTakeFirstOrThrow();
  return String((last ?? 0) + 1);
}

export async function saveRecord(db: Database, record: ProposalRecord): Promise<void> {
  const row = {
    state: proposalState(record),
    due_at: record.scheduled ? Date.parse(record.scheduled.at) : null,
    failed: record.failure ? 1 : 0,
    record: JSON.stringify(record),
  };
  await tables(db)
    .insertInto("proposals")
    .values({ id: Number(record.id), ...row })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
}

export async function readRecord(db: Database, id: string): Promise<ProposalRecord | undefined> {
  if (!/^[1-9]\d{0,8}$/.test(id)) return undefined;
  const row = await tables(db).selectFrom("proposals").select("record").where("id", "=", Number(id)).executeTakeFirst();
  return row && JSON.parse(row.record);
}

/** The proposal that a request with this key opened. */
export async function readOpenedBy(db: Database, key: string): Promise<ProposalRecord | undefined> {
  const rows = await tables(db).selectFrom("proposals").select("record").where("record", "like", `%${key}%`).execute();
  return rows.map(({ record }): ProposalRecord => JSON.parse(record)).find(({ receipt }) => receipt?.key === key);
}

/** Newest first. */
export async function readRecords(
  db: Database,
  { states, before, limit }: { states: readonly ProposalState[]; before?: number; limit?: number },
): Promise<ProposalRecord[]> {
  let query = tables(db).selectFrom("proposals").select("record").where("state", "in", states);
  if (before !== undefined) query = query.where("id", "<", before);
  if (limit !== undefined) query = query.limit(limit);
  return (await query.orderBy("id", "desc").execute()).map(({ record }) => JSON.parse(record));
}

/** In the order in which they fell due. */
export async function readDue(db: Database, now: number): Promise<ProposalRecord[]> {
  const due = tables(db).selectFrom("proposals").where("state", "=", "scheduled").where("due_at", "<=", now);
  return (await due.select("record").orderBy("due_at").orderBy("id").execute()).map(({ record }) => JSON.parse(record));
}

export function countActive(db: Database): Promise<{ state: ProposalState; count: number; failed: number }[]> {
  return tables(db)
    .selectFrom("proposals")
    .select(({ fn }) => ["state", fn.countAll<number>().as("count"), fn.sum<number>("failed").as("failed")])
    .where("state", "in", ACTIVE_STATES)
    .groupBy("state")
    .execute();
}

/** Gives the id to read them by. */
export async function saveEdits(db: Database, edits: readonly VersionedEdit[]): Promise<string> {
  const id = randomUUID();
  let part = 0;
  for await (const batch of paced(batches(edits, EDITS_PER_PART))) {
    await tables(db)
      .insertInto("proposal_edits")
      .values({ edits_id: id, part: part++, edits: JSON.stringify(batch) })
      .execute();
  }
  return id;
}

export async function readEdits(db: Database, { editsId, editCount }: ProposalRecord): Promise<VersionedEdit[]> {
  const edits: VersionedEdit[] = [];
  const parts = [...Array(Math.ceil(editCount / EDITS_PER_PART)).keys()];
  for await (const batch of paced(batches(parts, PARTS_PER_READ))) {
    const query = tables(db).selectFrom("proposal_edits").where("edits_id", "=", editsId).where("part", "in", batch);
    for (const row of await query.select("edits").orderBy("part").execute()) edits.push(...JSON.parse(row.edits));
  }
  return edits;
}

export async function addComment(db: Database, { id, commentCount }: ProposalRecord, comment: Comment): Promise<void> {
  const row = { proposal_id: Number(id), position: commentCount, comment: JSON.stringify(comment) };
  await tables(db).insertInto("proposal_comments").values(row).execute();
}

export async function readComments(db: Database, id: string): Promise<Comment[]> {
  const query = tables(db).selectFrom("proposal_comments").select("comment").where("proposal_id", "=", Number(id));
  return (await query.orderBy("position").execute()).map(({ comment }) => JSON.parse(comment));
}
