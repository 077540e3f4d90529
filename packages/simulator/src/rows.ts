import * as z from "zod";
import { CHANGES, type Change, changeAt } from "./comparison.ts";
import { type RequestTable, requestAt, textAt } from "./request-table.ts";
import {
  isAdmitted,
  OUTCOME_CODES,
  OUTCOMES,
  type RefusalCause,
  type RequestResult,
  type ResultTable,
  resultAt,
} from "./result-table.ts";
import type { TimedRequest } from "./scenario.ts";

export const ROW_KINDS = ["changed", "refused", "waited", ...OUTCOMES] as const;

export const rowFilterSchema = z.object({
  /** With a draft, this looks at the draft's result. */
  show: z.enum(ROW_KINDS).optional(),
  /** Every word must be part of the request's names, its server or the rule that refused it, in any case. */
  search: z.string().max(200).optional(),
  user: z.string().optional(),
  vendor: z.string().optional(),
  feature: z.string().optional(),
});

export type RowFilter = z.infer<typeof rowFilterSchema>;

export interface RowSource {
  table: RequestTable;
  saved: ResultTable;
  draft?: ResultTable;
}

export interface Fate extends RequestResult {
  /** How long the throttle held an admitted job. */
  waitMs?: number;
  refusal?: RefusalCause;
}

export interface Row {
  index: number;
  request: TimedRequest;
  saved: Fate;
  draft?: Fate;
  change?: Change;
}

type RowTest = (row: number) => boolean;

export function waitAt(table: RequestTable, results: ResultTable, row: number): number {
  return (results.startMs[row] as number) - ((table.atMs[row] as number) + (table.queueMs[row] as number));
}

export function rowAt({ table, saved, draft }: RowSource, index: number): Row {
  const fateIn = (results: ResultTable): Fate => {
    const fate: Fate = resultAt(results, index);
    if (fate.outcome === "Admitted") fate.waitMs = waitAt(table, results, index);
    else fate.refusal = results.refusals[results.detail[index] as number];
    return fate;
  };
  return {
    index,
    request: requestAt(table, index),
    saved: fateIn(saved),
    draft: draft && fateIn(draft),
    change: draft && changeAt(saved, draft, index),
  };
}

/** The indexes of the rows that pass the filter. */
export function selectRows(source: RowSource, filter: RowFilter): Uint32Array {
  const { table } = source;
  const words = new Set(filter.search?.toLowerCase().match(/\S+/g));
  const tests = [
    ...(filter.show ? [kindTest(source, filter.show)] : []),
    ...(["user", "vendor", "feature"] as const)
      .filter((name) => filter[name] !== undefined)
      .map(
        (name): RowTest =>
          (row) =>
            textAt(table, table[name], row) === filter[name],
      ),
    ...[...words].map((word) => wordTest(source, word)),
  ];
  const rows = new Uint32Array(table.count);
  let count = 0;
  for (let row = 0; row < table.count; row++) if (tests.every((test) => test(row))) rows[count++] = row;
  const selected = rows.subarray(0, count);
  return filter.show === "changed" && source.draft ? gravestFirst(selected, source.saved, source.draft) : selected;
}

/** New refusals would otherwise be lost among the moves that follow from them. */
function gravestFirst(rows: Uint32Array, saved: ResultTable, draft: ResultTable): Uint32Array {
  const ordered = new Uint32Array(rows.length);
  let count = 0;
  for (const change of CHANGES)
    for (const row of rows) if (changeAt(saved, draft, row) === change) ordered[count++] = row;
  return ordered;
}

function kindTest({ table, saved, draft }: RowSource, kind: NonNullable<RowFilter["show"]>): RowTest {
  const results = draft ?? saved;
  if (kind === "changed") return (row) => changeAt(saved, results, row) !== undefined;
  if (kind === "refused") return (row) => !isAdmitted(results, row);
  if (kind === "waited") return (row) => isAdmitted(results, row) && waitAt(table, results, row) > 0;
  return (row) => results.outcome[row] === OUTCOME_CODES[kind];
}

/** Looks at each distinct text once, and then only at codes. */
function wordTest({ table, saved, draft }: RowSource, word: string): RowTest {
  const holds = (text = ""): boolean => text.toLowerCase().includes(word);
  const inText = table.texts.map(holds);
  const inGroups = table.groupLists.map((groups) => groups.some(holds));
  const columns = [table.user, table.feature, table.vendor, table.clientHost, table.queue, table.project];
  const inResults = (draft ? [saved, draft] : [saved]).map((results): RowTest => {
    const inServer = results.servers.map(holds);
    const inRefusal = results.refusals.map(({ by }) => holds(by));
    return (row) => (isAdmitted(results, row) ? inServer : inRefusal)[results.detail[row] as number] === true;
  });
  return (row) =>
    columns.some((column) => inText[column[row] as number]) ||
    inGroups[table.groups[row] as number] ||
    inResults.some((test) => test(row));
}
