import {
  type Condition,
  compilePolicy,
  joinForms,
  listValues,
  type NormalForm,
  normalForm,
  type Reservation,
  type Rule,
} from "@usher/engine";
import { JobSet } from "../job-set.ts";
import { rowsReached } from "../matching/drawn-rows.ts";
import { listRows, type RowSet } from "../matching/row-set.ts";
import { groupPools } from "../replay.ts";
import { isOutside, type RequestTable } from "../request-table.ts";
import type { ReplayPolicy } from "../setup.ts";

/** What a condition is read against: named lists, and the pools that draw on others. */
export type MatchContext = Pick<ReplayPolicy, "lists" | "pools">;

export interface Matched {
  /** The first matching row of each. */
  jobs: number[];
  /** Checkouts made outside Usher. */
  desktops: number;
}

/** The requests that a rule or reservation is about. */
export function conditionOf(document: Rule | Reservation): Condition {
  if ("then" in document) return document.when;
  const pool = (["vendor", "feature"] as const).map(
    (fact): Condition => ({ type: "compare", fact, op: "eq", value: document[fact] }),
  );
  return { type: "allOf", items: [...pool, document.when] };
}

/** The rows for which any of the conditions is not false when only the facts of the request are known. */
export function rowsMatching(table: RequestTable, conditions: readonly Condition[], context: MatchContext): RowSet {
  const lists = listValues(context.lists);
  const forms = conditions.map((condition): NormalForm => normalForm(condition, lists));
  const { poolAt } = groupPools(table, context.pools, compilePolicy({ rules: [], timeZone: "UTC" }));
  return rowsReached(table, context.pools, poolAt, [joinForms("any", forms)]);
}

export function countMatched(table: RequestTable, rows: RowSet): Matched {
  const matched: Matched = { jobs: [], desktops: 0 };
  const jobs = new JobSet(table);
  for (const row of listRows(rows)) {
    if (isOutside(table, row)) matched.desktops++;
    else if (jobs.add(row)) matched.jobs.push(row);
  }
  return matched;
}
