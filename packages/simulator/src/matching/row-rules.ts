import type { CompiledRule } from "@usher/engine";
import { originOf } from "../picked-rows.ts";
import type { RequestTable } from "../request-table.ts";
import { hasRow, listRows } from "./row-set.ts";
import { matcherOf } from "./table-matcher.ts";

/** In running order: the rules that a row could match, at some time and with some counts. */
export type RowRules = (row: number) => readonly CompiledRule[];

/** Each row's rules, one row after another, as positions in `rules`. */
interface Matches {
  rules: readonly CompiledRule[];
  starts: Uint32Array;
  positions: Uint16Array;
}

/** A policy with no more new rules than this is laid over the matches of the last one. */
const MOST_ADDED = 16;
/** About 300 MB while they are collected. */
const MOST_MATCHES = 50_000_000;
const NONE: readonly CompiledRule[] = [];

const latest = new WeakMap<RequestTable, Matches>();

function matchAll(table: RequestTable, rules: readonly CompiledRule[]): Matches | undefined {
  const matcher = matcherOf(table);
  const starts = new Uint32Array(table.count + 2);
  const rowsByRule: Uint32Array[] = [];
  let total = 0;
  for (const { form } of rules) {
    const rows = listRows(matcher.possibleRows(form));
    total += rows.length;
    if (total > MOST_MATCHES) return undefined;
    for (let index = 0; index < rows.length; index++) (starts[(rows[index] as number) + 2] as number)++;
    rowsByRule.push(rows);
  }
  for (let row = 2; row < starts.length; row++) (starts[row] as number) += starts[row - 1] as number;
  const positions = new Uint16Array(total);
  for (const [position, rows] of rowsByRule.entries())
    for (let index = 0; index < rows.length; index++)
      positions[(starts[(rows[index] as number) + 1] as number)++] = position;
  return { rules, starts, positions };
}

function layOver(table: RequestTable, matches: Matches, rules: readonly CompiledRule[]): RowRules | undefined {
  const ranks = new Map(rules.map((rule, rank) => [rule, rank]));
  const rankAt = Int32Array.from(matches.rules, (rule) => ranks.get(rule) ?? -1);
  for (const rule of matches.rules) ranks.delete(rule);
  if (ranks.size > MOST_ADDED) return undefined;
  const added = Array.from(ranks, ([rule, rank]) => ({ rule, rank, rows: matcherOf(table).possibleRows(rule.form) }));
  const { starts, positions } = matches;
  return (row) => {
    const end = starts[row + 1] as number;
    let index = starts[row] as number;
    if (index === end && added.length === 0) return NONE;
    const found: CompiledRule[] = [];
    for (let next = 0; next <= added.length; next++) {
      const extra = next < added.length ? added[next] : undefined;
      for (; index < end; index++) {
        const rank = rankAt[positions[index] as number] as number;
        if (extra !== undefined && rank > extra.rank) break;
        if (rank >= 0) found.push(rules[rank] as CompiledRule);
      }
      if (extra !== undefined && hasRow(extra.rows, row)) found.push(extra.rule);
    }
    return found;
  };
}

/** Matches once, for every replay of the table under these rules or nearly these. Nothing if they match too much to keep. */
export function rowRules(table: RequestTable, rules: readonly CompiledRule[]): RowRules | undefined {
  const origin = originOf(table);
  if (origin !== undefined) {
    const ofWhole = rowRules(origin.whole, rules);
    return ofWhole && ((row) => ofWhole(origin.rows[row] as number));
  }
  const known = latest.get(table);
  const laidOver = known && layOver(table, known, rules);
  if (laidOver !== undefined) return laidOver;
  const matches = matchAll(table, rules);
  if (matches === undefined) return undefined;
  latest.set(table, matches);
  return layOver(table, matches, rules);
}
