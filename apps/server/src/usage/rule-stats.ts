import { setImmediate as nextTurn } from "node:timers/promises";
import type { PolicySet } from "@usher/engine";
import { type Calendar, formatDay } from "@usher/engine";
import { sql } from "kysely";
import { z } from "zod";
import type { DecisionRow } from "../history/decision-rows.ts";
import { batches } from "../http/pace.ts";
import type { Database, StoreTransaction } from "../store/store.ts";
import { type UsageTables, usageTables } from "./tables.ts";

const RULE_DAYS = 7;
const ROWS_IN_STATEMENT = 500;
/** Few enough that reading them holds up nothing. */
const PAGE_ROWS = 1000;

const hitsSchema = z.object({
  id: z.string(),
  matched: z.int().describe("Requests that the rule matched, or that were charged to the reservation"),
  decided: z.int().describe("Requests that it refused, placed or throttled"),
  lastMatchedAt: z.string().nullable(),
  daily: z.array(z.int()).describe("The matches on each of `days`"),
});

export const ruleStatsSchema = z.object({
  days: z.array(z.string()).describe("Seven dates in the server's time zone, today last"),
  requests: z.int().describe("All live requests on those days"),
  rules: z.array(hitsSchema),
  reservations: z.array(hitsSchema),
});

export type RuleStats = z.infer<typeof ruleStatsSchema>;
type Hits = z.infer<typeof hitsSchema>;
type RuleDay = UsageTables["rule_days"];

/** Counts every request, as though a rule matched them all. */
const ALL_REQUESTS = "requests";

/** One day's hits. They are found by id, since a key would have to be built and hashed for each. */
class DayHits {
  readonly requests: RuleDay;
  private readonly rule = new Map<string, RuleDay>();
  private readonly reservation = new Map<string, RuleDay>();

  constructor(private readonly day: number) {
    this.requests = this.newRow(ALL_REQUESTS);
  }

  of(kind: "rule" | "reservation", id: string): RuleDay {
    let row = this[kind].get(id);
    if (row === undefined) {
      row = this.newRow(`${kind} ${id}`);
      this[kind].set(id, row);
    }
    return row;
  }

  rows(): RuleDay[] {
    return [this.requests, ...this.rule.values(), ...this.reservation.values()];
  }

  private newRow(key: string): RuleDay {
    return { day: this.day, key, matched: 0, decided: 0, last_at: 0 };
  }
}

function countMatch(row: RuleDay, at: number): void {
  row.matched++;
  row.last_at = at;
}

function countHits(decisions: readonly DecisionRow[], calendar: Calendar): RuleDay[] {
  const days = new Map<number, DayHits>();
  for (const { at, decided } of decisions) {
    if (decided.step !== "admission" || decided.verdict === undefined) continue;
    const { decision } = decided.verdict;
    const { matchedRuleIds, decidedBy } = decision;
    const isReserved = decision.outcome === "NoCapacity" && decision.cause === "reserved";
    const { throttle, reservationId } = decision.outcome === "Admitted" ? decision : {};
    const day = calendar.dayAt(at);
    const hits = days.get(day) ?? new DayHits(day);
    days.set(day, hits);
    countMatch(hits.requests, at);
    for (const id of matchedRuleIds) countMatch(hits.of("rule", id), at);
    if (decidedBy !== undefined) hits.of(isReserved ? "reservation" : "rule", decidedBy).decided++;
    if (throttle !== undefined && throttle.ruleId !== decidedBy) hits.of("rule", throttle.ruleId).decided++;
    if (reservationId !== undefined) countMatch(hits.of("reservation", reservationId), at);
  }
  return [...days.values()].flatMap((hits) => hits.rows());
}

export async function storeRuleHits(
  trx: StoreTransaction,
  decisions: readonly DecisionRow[],
  calendar: Calendar,
  today: number,
): Promise<void> {
  const added = {
    matched: sql<number>`rule_days.matched + excluded.matched`,
    decided: sql<number>`rule_days.decided + excluded.decided`,
    last_at: sql<number>`case when excluded.matched > 0 then excluded.last_at else rule_days.last_at end`,
  };
  for (const some of batches(countHits(decisions, calendar), ROWS_IN_STATEMENT)) {
    await usageTables(trx)
      .insertInto("rule_days")
      .values(some)
      .onConflict((conflict) => conflict.columns(["day", "key"]).doUpdateSet(added))
      .execute();
  }
  await usageTables(trx)
    .deleteFrom("rule_days")
    .where("day", "<", today - RULE_DAYS)
    .execute();
}

async function readPage(db: Database, after: Pick<RuleDay, "day" | "key">): Promise<RuleDay[]> {
  const { rows } = await sql<RuleDay>`
    select * from rule_days where (day, key) > (${after.day}, ${after.key})
    order by day, key limit ${sql.lit(PAGE_ROWS)}`.execute(db);
  return rows;
}

function noHits(): Omit<Hits, "id"> {
  return { matched: 0, decided: 0, lastMatchedAt: null, daily: new Array(RULE_DAYS).fill(0) };
}

/** For the rules and reservations that are saved now. */
export async function readRuleStats(
  db: Database,
  set: PolicySet,
  today: number,
  onlyFired: boolean,
): Promise<RuleStats> {
  const firstDay = today - RULE_DAYS + 1;
  const byKey = new Map<string, Omit<Hits, "id">>();
  for (let rows = await readPage(db, { day: firstDay, key: "" }); rows.length > 0; await nextTurn()) {
    for (const { day, key, matched, decided, last_at } of rows) {
      const hits = byKey.get(key) ?? noHits();
      byKey.set(key, hits);
      hits.matched += matched;
      hits.decided += decided;
      // What was counted in a time zone further east may be dated tomorrow.
      (hits.daily[Math.min(day, today) - firstDay] as number) += matched;
      if (matched > 0) hits.lastMatchedAt = new Date(last_at).toISOString();
    }
    rows = await readPage(db, rows.at(-1) as RuleDay);
  }

  const none = noHits();
  const list = (kind: "rule" | "reservation"): Hits[] =>
    set[`${kind}s`].flatMap(({ id }) => {
      const hits = byKey.get(`${kind} ${id}`);
      return hits || !onlyFired ? { id, ...(hits ?? none) } : [];
    });
  return {
    days: Array.from({ length: RULE_DAYS }, (_, at) => formatDay(firstDay + at)),
    requests: byKey.get(ALL_REQUESTS)?.matched ?? 0,
    rules: list("rule"),
    reservations: list("reservation"),
  };
}
