import { setImmediate as nextTurn } from "node:timers/promises";
import {
  explainVerdict,
  isSamePool,
  type Policy,
  type Pool,
  type PoolName,
  type Server,
  type Trace,
} from "@usher/engine";
import { sql } from "kysely";
import type { Database } from "../store/store.ts";
import type { Decided, SchedulerJob } from "./activity.ts";
import { type DecisionRow, unpackDecisions } from "./decision-rows.ts";
import { historyTables } from "./tables.ts";

/** The number of an entry of the journal, and the decision's place in it. */
export const DECISION_ID = /^\d{1,15}-\d{1,9}$/;

/** One query searches no more batches than this, so that none is slow. */
const SEARCHED_BATCHES = 100;

export interface DecisionSummary extends Pick<Decided, "step" | "outcome" | "request" | "server" | "decidedBy" | "by"> {
  id: string;
  /** ISO 8601. */
  at: string;
  revision: number;
  job?: SchedulerJob;
  /** It found no seat, and joined the queue. */
  queued?: true;
}

export interface DecisionQuery {
  /** Part of a user's name or a job's id, in any case. */
  search: string;
  outcome?: Decided["outcome"];
  /** The id of the last decision of the page before. */
  before?: string;
  limit: number;
}

export interface DecisionPage {
  /** Latest first. */
  decisions: DecisionSummary[];
  more: boolean;
}

export interface ExplainedDecision extends DecisionSummary {
  /** Absent for a dispatch or a release, where no rules run. */
  trace?: Trace;
}

export type PolicyAt = (revision: number) => Promise<{ policy: Policy; pools: readonly Pool[] } | undefined>;

function parseId(id: string): [seq: number, place: number] {
  return id.split("-").map(Number) as [number, number];
}

function summarise({ seq, place, at, revision, decided }: DecisionRow): DecisionSummary {
  const { step, outcome, request, schedulerJob: job, server, decidedBy, by } = decided;
  const when = { id: `${seq}-${place}`, at: new Date(at).toISOString(), revision };
  return { ...when, step, outcome, request, job, server, decidedBy, by, queued: decided.queued || undefined };
}

function contains(column: "names" | "outcomes", text: string) {
  return sql<boolean>`${sql.ref(column)} like ${`%${text.replace(/[%_!]/g, "!$&")}%`} escape '!'`;
}

/** The batches that may hold a match, latest first. */
async function* searchBatches(db: Database, search: string, outcome: string, upToSeq: number): AsyncGenerator<Buffer> {
  const batches = historyTables(db).selectFrom("history_decisions");
  const ids = batches.select("id").limit(1);
  const first = (await ids.orderBy("id").executeTakeFirst())?.id ?? 1;
  for (let id = (await ids.orderBy("id", "desc").executeTakeFirst())?.id ?? 0; id >= first; await nextTurn()) {
    const found = await batches
      .select(["id", "data"])
      .where("id", "<=", id)
      .where("id", ">", id - SEARCHED_BATCHES)
      .where("first_seq", "<=", upToSeq)
      .where(contains("outcomes", outcome))
      .where(contains("names", search))
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    if (found) yield found.data;
    id = found ? found.id - 1 : id - SEARCHED_BATCHES;
  }
}

export async function findDecisions(db: Database, query: DecisionQuery): Promise<DecisionPage> {
  const { outcome, before, limit } = query;
  const search = query.search.toLowerCase();
  const isNamed = (name: string | undefined): boolean => name?.toLowerCase().includes(search) ?? false;
  const [lastSeq, lastPlace] = before === undefined ? [Number.MAX_SAFE_INTEGER, 0] : parseId(before);
  const decisions: DecisionSummary[] = [];
  for await (const data of searchBatches(db, search, outcome ?? "", lastSeq)) {
    for (const row of unpackDecisions(data).reverse()) {
      const { seq, place, decided } = row;
      if (seq > lastSeq || (seq === lastSeq && place >= lastPlace)) continue;
      if (outcome !== undefined && decided.outcome !== outcome) continue;
      if (!isNamed(decided.request.user) && !isNamed(decided.schedulerJob?.id)) continue;
      if (decisions.length === limit) return { decisions, more: true };
      decisions.push(summarise(row));
    }
  }
  return { decisions, more: false };
}

/** Decides again with the rules, the seats and the time of that moment. */
export async function explainDecision(
  db: Database,
  id: string,
  policyAt: PolicyAt,
): Promise<ExplainedDecision | undefined> {
  if (!DECISION_ID.test(id)) return undefined;
  const [seq, place] = parseId(id);
  const batches = await historyTables(db)
    .selectFrom("history_decisions")
    .select("data")
    .where("first_seq", "<=", seq)
    .where("last_seq", ">=", seq)
    .execute();
  const row = batches
    .flatMap(({ data }) => unpackDecisions(data))
    .find((each) => each.seq === seq && each.place === place);
  if (row === undefined) return undefined;
  const { request, verdict } = row.decided;
  if (verdict === undefined) return summarise(row);

  const then = await policyAt(row.revision);
  if (then === undefined) return undefined;
  const serversOf = (name: PoolName): Server[] | undefined =>
    then.pools.find((each) => isSamePool(each, name))?.servers;
  return { ...summarise(row), trace: explainVerdict(then.policy, request, verdict, serversOf, row.at) };
}
