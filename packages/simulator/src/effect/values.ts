import { type Condition, type FactName, isListReference, listValues, nearMiss } from "@usher/engine";
import { matcherOf } from "../matching/table-matcher.ts";
import type { RequestTable } from "../request-table.ts";
import type { Workload } from "../workload.ts";
import { countMatched, type MatchContext, rowsMatching } from "./matched.ts";

/** The facts of a request that are names. */
export const NAMED_FACTS = [
  "vendor",
  "feature",
  "user",
  "userGroups",
  "clientHost",
  "queue",
  "project",
] as const satisfies FactName[];
export type NamedFact = (typeof NAMED_FACTS)[number];

export interface ValueCount {
  value: string;
  requests: number;
}

/** A name in a condition that no request had. */
export interface UnseenValue {
  value: string;
  nearMiss?: string;
}

export interface ConditionCount {
  jobs: number;
  /** Checkouts made outside Usher. */
  desktops: number;
  /** The first few, of a single comparison. */
  unseen: UnseenValue[];
}

/** A pasted column of unknown names needs a few warnings, not thousands. */
const MOST_UNSEEN = 10;

const known = new WeakMap<RequestTable, Map<NamedFact, Map<string, number>>>();

export function isNamedFact(fact: FactName): fact is NamedFact {
  return (NAMED_FACTS as readonly FactName[]).includes(fact);
}

/** The commonest first. A blank is no name. */
function requestsByValue(table: RequestTable, fact: NamedFact): ReadonlyMap<string, number> {
  const byFact = known.get(table) ?? new Map<NamedFact, Map<string, number>>();
  let counts = byFact.get(fact);
  if (counts === undefined) {
    const column = matcherOf(table).column(fact);
    const entries = Array.from(column.byName, ([name, positions]): [string, number] => [
      name as string,
      positions.reduce((sum, position) => sum + column.rowsAt(position).length, 0),
    ]);
    counts = new Map(entries.sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1)));
    counts.delete("");
    known.set(table, byFact.set(fact, counts));
  }
  return counts;
}

/** The commonest values that hold `search`, in any case. */
export function findValues(table: RequestTable, fact: NamedFact, search: string, limit: number): ValueCount[] {
  const wanted = search.toLowerCase();
  const found: ValueCount[] = [];
  for (const [value, requests] of requestsByValue(table, fact))
    if (value.toLowerCase().includes(wanted) && found.push({ value, requests }) === limit) break;
  return found;
}

function findUnseen({ table, profile }: Workload, condition: Condition, { lists, pools }: MatchContext): UnseenValue[] {
  if (condition.type !== "compare" || condition.op === "matches" || condition.op === "inNetwork") return [];
  const { fact, value } = condition;
  if (!isNamedFact(fact) || profile.missingFacts.includes(fact)) return [];
  const seen = requestsByValue(table, fact);
  const names = isListReference(value) ? (listValues(lists).get(value.list) ?? []) : ([value].flat() as string[]);
  const drawn = new Set(fact === "feature" ? pools.flatMap(({ draws = [] }) => draws.map((draw) => draw.feature)) : []);
  return names
    .filter((name) => name !== "" && !seen.has(name) && !drawn.has(name))
    .slice(0, MOST_UNSEEN)
    .map((name) => ({ value: name, nearMiss: nearMiss(name, seen.keys()) }));
}

export function countCondition(workload: Workload, condition: Condition, context: MatchContext): ConditionCount {
  const { table } = workload;
  const { jobs, desktops } = countMatched(table, rowsMatching(table, [condition], context));
  return { jobs: jobs.length, desktops, unseen: findUnseen(workload, condition, context) };
}
