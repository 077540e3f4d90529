import { explain, type SeatRequest, type Trace, unpackSituation } from "@usher/engine";
import { sql } from "kysely";
import type { Database } from "../../store/store.ts";
import { contains, type Entry, readEntries } from "../journal/read-entries.ts";
import { decodeRecords } from "../journal/records.ts";
import type { JournalTables } from "../journal/tables.ts";
import type { Job } from "../state/admission.ts";
import type { InForce } from "../state/commit-group.ts";
import { isListed, type Listed, type LiveEvent, searchableNames } from "../state/events.ts";
import type { Outcome } from "../state/live-state.ts";

/** An entry's number, and the event's place in it. */
export const DECISION_ID = /^\d{1,15}-\d{1,9}$/;

export interface DecisionSummary {
  id: string;
  /** ISO 8601. */
  at: string;
  revision: number;
  step: "admission" | "dispatch" | "release";
  outcome: Outcome | "Released";
  request: SeatRequest;
  job?: Job;
  server?: string;
  /** The rule or reservation that did most to settle it. */
  decidedBy?: string;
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

function placeOf(id: string): [seq: number, index: number] {
  return id.split("-").map(Number) as [number, number];
}

function summaryOf({ seq, at, revision }: Omit<Entry, "events">, index: number, event: Listed): DecisionSummary {
  const common = {
    id: `${seq}-${index}`,
    at: new Date(at).toISOString(),
    revision,
    request: event.request,
    job: event.job,
  };
  if (event.type === "releasedByHand") {
    return { ...common, step: "release", outcome: "Released", server: event.server, by: event.by };
  }
  if (event.type === "stalled") {
    return { ...common, step: "dispatch", outcome: event.outcome, server: event.server, decidedBy: event.ruleId };
  }
  const { decision } = event;
  const server = decision.outcome === "Admitted" ? decision.server : undefined;
  return { ...common, step: "admission", outcome: decision.outcome, server, decidedBy: decision.decidedBy };
}

export async function findDecisions(
  db: Database,
  { outcome, before, limit, ...query }: DecisionQuery,
): Promise<DecisionPage> {
  const search = query.search.toLowerCase();
  const [lastSeq, lastIndex] = before === undefined ? [] : placeOf(before);
  const where = [search === "" ? sql<boolean>`names <> ''` : contains("names", search)];
  if (outcome !== undefined)
    where.push(contains("events", outcome === "Released" ? '"releasedByHand"' : `"outcome":"${outcome}"`));

  const decisions: DecisionSummary[] = [];
  for await (const entry of readEntries(db, { direction: "desc", from: lastSeq, where })) {
    const events = entry.events.slice(0, entry.seq === lastSeq ? lastIndex : undefined);
    for (const [index, event] of [...events.entries()].reverse()) {
      if (!isListed(event) || !searchableNames(event).toLowerCase().includes(search)) continue;
      const summary = summaryOf(entry, index, event);
      if (outcome !== undefined && summary.outcome !== outcome) continue;
      if (decisions.length === limit) return { decisions, more: true };
      decisions.push(summary);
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
  const [seq, index] = placeOf(id);
  const row = await db
    .withTables<JournalTables>()
    .selectFrom("live_journal")
    .selectAll()
    .where("seq", "=", seq)
    .executeTakeFirst();
  const event = row && decodeRecords<LiveEvent>(row.events)[index];
  if (row === undefined || event === undefined || !isListed(event)) return undefined;
  const summary = summaryOf(row, index, event);
  if (event.type !== "decided") return summary;

  const then = await inForceAt(row.revision);
  if (then === undefined) return undefined;
  const { request, situation } = event;
  const pool = then.pools.find(({ vendor, feature }) => vendor === request.vendor && feature === request.feature);
  return {
    ...summary,
    trace: explain(
      then.policy,
      request,
      pool && situation && unpackSituation(then.policy, request, situation, pool.servers),
      row.at,
    ),
  };
}
