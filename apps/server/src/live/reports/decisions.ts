import {
  explain,
  type Outcome,
  refusalIn,
  type SeatRequest,
  type Trace,
  unpackSituation,
  type Verdict,
} from "@usher/engine";
import { sql } from "kysely";
import type { SchedulerJob } from "../../history/activity.ts";
import type { Database } from "../../store/store.ts";
import { contains, type Entry, readEntries } from "../journal/read-entries.ts";
import { decodeRecords } from "../journal/records.ts";
import type { JournalTables } from "../journal/tables.ts";
import { isAnswer, type LiveEvent } from "../state/events.ts";
import type { InForce } from "../state/live-state.ts";

/** An entry's number, and the decision's place in it. */
export const DECISION_ID = /^\d{1,15}-\d{1,9}$/;

export interface DecisionSummary {
  id: string;
  /** ISO 8601. */
  at: string;
  revision: number;
  /** `queue`: a waiting job got its seats. */
  step: "admission" | "queue" | "dispatch" | "release";
  outcome: Outcome | "Released";
  request: SeatRequest;
  job?: SchedulerJob;
  server?: string;
  /** The rule or reservation that did most to settle it. */
  decidedBy?: string;
  /** It found no seat, and joined the queue. */
  queued?: true;
  /** Who released it by hand. */
  by?: string;
}

export interface DecisionQuery {
  /** Part of a user's name or a job's id, in any case. */
  search: string;
  outcome?: DecisionSummary["outcome"];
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

type Row = Omit<DecisionSummary, "id" | "at" | "revision"> & { verdict?: Verdict };

/** One place for each verdict, or for an event that has none. Only some places are listed. */
function places(event: LiveEvent): (Row | undefined)[] {
  if (event.type === "releasedByHand") {
    const { request, schedulerJob: job, server, by } = event;
    return [{ step: "release", outcome: "Released", request, job, server, by }];
  }
  if (event.type === "stalled") {
    const { outcome, request, schedulerJob: job, server, ruleId } = event;
    return [{ step: "dispatch", outcome, request, job, server, decidedBy: ruleId }];
  }
  if (event.type !== "called" && !isAnswer(event)) return [undefined];
  const requests = event.type === "called" ? event.requests : event.job.requests;
  const refusal = refusalIn(event.verdicts);
  return event.verdicts.map((verdict) => {
    const { index, decision } = verdict;
    if (refusal !== undefined && decision !== refusal) return undefined;
    return {
      step: event.type === "called" ? "queue" : "admission",
      outcome: decision.outcome,
      request: requests[index] as SeatRequest,
      job: event.schedulerJob,
      server: decision.outcome === "Admitted" ? decision.server : undefined,
      decidedBy: decision.decidedBy,
      queued: event.type === "queued" || undefined,
      verdict,
    };
  });
}

function parseId(id: string): [seq: number, place: number] {
  return id.split("-").map(Number) as [number, number];
}

function summarise(
  { seq, at, revision }: Omit<Entry, "events">,
  place: number,
  { verdict: _, ...row }: Row,
): DecisionSummary {
  return { id: `${seq}-${place}`, at: new Date(at).toISOString(), revision, ...row };
}

export async function findDecisions(
  db: Database,
  { outcome, before, limit, ...query }: DecisionQuery,
): Promise<DecisionPage> {
  const search = query.search.toLowerCase();
  const isNamed = (name: string | undefined): boolean => name?.toLowerCase().includes(search) ?? false;
  const [lastSeq, lastPlace] = before === undefined ? [] : parseId(before);
  const where = [search === "" ? sql<boolean>`names <> ''` : contains("names", search)];
  if (outcome !== undefined) {
    where.push(contains("records", outcome === "Released" ? '"releasedByHand"' : `"outcome":"${outcome}"`));
  }

  const decisions: DecisionSummary[] = [];
  for await (const entry of readEntries(db, { direction: "desc", from: lastSeq, where })) {
    const rows = entry.events.flatMap(places).slice(0, entry.seq === lastSeq ? lastPlace : undefined);
    for (const [place, row] of [...rows.entries()].reverse()) {
      if (row === undefined || (outcome !== undefined && row.outcome !== outcome)) continue;
      if (!isNamed(row.request.user) && !isNamed(row.job?.id)) continue;
      if (decisions.length === limit) return { decisions, more: true };
      decisions.push(summarise(entry, place, row));
    }
  }
  return { decisions, more: false };
}

/** Decides again with the rules, the seats and the time of that moment. */
export async function explainDecision(
  db: Database,
  id: string,
  inForceAt: (revision: number) => Promise<InForce | undefined>,
): Promise<ExplainedDecision | undefined> {
  if (!DECISION_ID.test(id)) return undefined;
  const [seq, place] = parseId(id);
  const journal = db.withTables<JournalTables>().selectFrom("live_journal");
  const entry = await journal.selectAll().where("seq", "=", seq).executeTakeFirst();
  const row = entry && decodeRecords<LiveEvent>(entry.records).flatMap(places)[place];
  if (entry === undefined || row === undefined) return undefined;
  const summary = summarise(entry, place, row);
  const { request, verdict } = row;
  if (verdict === undefined) return summary;

  const then = await inForceAt(entry.revision);
  if (then === undefined) return undefined;
  const pool = then.pools.find(({ vendor, feature }) => vendor === request.vendor && feature === request.feature);
  const situation = pool && verdict.situation && unpackSituation(then.policy, request, verdict.situation, pool.servers);
  // Seats set aside are no part of the situation, so deciding again would miss them.
  const { decision } = verdict;
  const recorded = decision.outcome === "NoCapacity" && decision.cause === "setAside" ? decision : undefined;
  return { ...summary, trace: explain(then.policy, request, situation, entry.at, recorded) };
}
