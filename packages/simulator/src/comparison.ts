import { poolCodeAt, type RequestTable, textAt } from "./request-table.ts";
import { isAdmitted, type ResultTable, resultAt } from "./result-table.ts";

/** How a request's fate differs with the draft, the gravest first. */
export const CHANGES = ["refused", "admitted", "moved", "retimed", "otherCause"] as const;
export type Change = (typeof CHANGES)[number];
export type ChangeCounts = Record<Change, number>;

const TRAITS = ["clientHost", "user", "project", "queue", "feature"] as const;
const MOST_GROUPS = 1000;

export interface Trait {
  fact: (typeof TRAITS)[number];
  value: string;
}

export interface ChangeGroup {
  user: string;
  vendor: string;
  feature: string;
  changed: number;
  changes: ChangeCounts;
}

export interface Comparison {
  changed: number;
  changes: ChangeCounts;
  /** What all the newly refused requests share, and other requests do not. */
  refusedShare?: Trait;
  /** By user and feature: new refusals first, then the largest. At most 1,000 of `groupCount`. */
  groups: ChangeGroup[];
  groupCount: number;
}

/** Both tables must come from the same requests and pools. */
export function changeAt(saved: ResultTable, draft: ResultTable, row: number): Change | undefined {
  const was = isAdmitted(saved, row);
  if (was !== isAdmitted(draft, row)) return was ? "refused" : "admitted";
  if (was) {
    if (saved.detail[row] !== draft.detail[row]) return "moved";
    return saved.startMs[row] === draft.startMs[row] ? undefined : "retimed";
  }
  const before = resultAt(saved, row);
  const after = resultAt(draft, row);
  return before.outcome === after.outcome && before.ruleId === after.ruleId ? undefined : "otherCause";
}

export function compare(table: RequestTable, saved: ResultTable, draft: ResultTable): Comparison {
  const changes = noChanges();
  const groups = new Map<string, ChangeGroup>();
  const refusedRows: number[] = [];
  let changed = 0;
  for (let row = 0; row < table.count; row++) {
    const change = changeAt(saved, draft, row);
    if (change === undefined) continue;
    const key = `${table.user[row]} ${poolCodeAt(table, row)}`;
    const group = groups.get(key) ?? groupOf(table, row);
    groups.set(key, group);
    group.changed++;
    group.changes[change]++;
    changed++;
    changes[change]++;
    if (change === "refused") refusedRows.push(row);
  }
  const ranked = [...groups.values()].sort((a, b) => b.changes.refused - a.changes.refused || b.changed - a.changed);
  return {
    changed,
    changes,
    refusedShare: sharedTrait(table, refusedRows),
    groups: ranked.slice(0, MOST_GROUPS),
    groupCount: groups.size,
  };
}

function noChanges(): ChangeCounts {
  return { refused: 0, admitted: 0, moved: 0, retimed: 0, otherCause: 0 };
}

function groupOf(table: RequestTable, row: number): ChangeGroup {
  return {
    user: textAt(table, table.user, row),
    vendor: textAt(table, table.vendor, row),
    feature: textAt(table, table.feature, row),
    changed: 0,
    changes: noChanges(),
  };
}

function sharedTrait(table: RequestTable, rows: number[]): Trait | undefined {
  const [first] = rows;
  if (first === undefined) return undefined;
  for (const fact of TRAITS) {
    const column = table[fact];
    const value = textAt(table, column, first);
    const isShared = value !== "" && rows.every((row) => column[row] === column[first]);
    if (isShared && column.some((code) => code !== column[first])) return { fact, value };
  }
  return undefined;
}
