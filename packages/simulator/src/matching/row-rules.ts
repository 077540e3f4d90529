import type { CompiledRule } from "@usher/engine";
import { originOf } from "../picked-rows.ts";
import type { RequestTable } from "../request-table.ts";
import { hasRow, listRows, noRows } from "./row-set.ts";
import { matcherOf } from "./table-matcher.ts";

/** In running order: the rules that a row could match, at some time and with some counts. */
export type RowRules = (row: number) => readonly CompiledRule[];

/** Each row's rules, one row after another, as positions in `rules`. */
interface Matches {
  /** One that another thread matched, and this one's policy lacks, is undefined. */
  rules: readonly (CompiledRule | undefined)[];
  starts: Uint32Array;
  positions: Uint16Array;
  /** By a policy's rules. A search replays under each policy many times. */
  laidOver: WeakMap<readonly CompiledRule[], RowRules>;
}

/** As plain data. `ranks` are the places of its rules in the policy that it was taken for, or -1. */
export type PortableMatches = Pick<Matches, "starts" | "positions"> & { ranks: Int32Array };

/** A policy with no more new rules than this is laid over the matches of the last one. */
const MOST_ADDED = 16;
/** About 300 MB while they are collected. */
const MOST_MATCHES = 50_000_000;
const ROWS_IN_BLOCK = 16_384;
const NONE: readonly CompiledRule[] = [];

const latest = new WeakMap<RequestTable, Matches>();

/** Visits each rule's rows a block at a time, so that what is written for them stays in the processor's cache. */
function inBlocks(
  rowsByRule: readonly Uint32Array[],
  count: number,
  visit: (rows: Uint32Array, from: number, blockEnd: number, position: number) => number,
): void {
  const next = new Uint32Array(rowsByRule.length);
  for (let first = 0; first < count; first += ROWS_IN_BLOCK)
    for (let position = 0; position < rowsByRule.length; position++)
      next[position] = visit(
        rowsByRule[position] as Uint32Array,
        next[position] as number,
        first + ROWS_IN_BLOCK,
        position,
      );
}

function matchAll(table: RequestTable, rules: readonly CompiledRule[]): Matches | undefined {
  const matcher = matcherOf(table);
  const scratch = noRows(table.count);
  const rowsByRule: Uint32Array[] = [];
  let total = 0;
  for (const { form } of rules) {
    const rows = listRows(matcher.possibleRows(form, scratch));
    total += rows.length;
    if (total > MOST_MATCHES) return undefined;
    rowsByRule.push(rows);
  }
  // Beside a table that threads share, so are its matches.
  const Memory = table.atMs.buffer.constructor as ArrayBufferConstructor;
  const starts = new Uint32Array(new Memory((table.count + 2) * Uint32Array.BYTES_PER_ELEMENT));
  const positions = new Uint16Array(new Memory(total * Uint16Array.BYTES_PER_ELEMENT));
  inBlocks(rowsByRule, table.count, (rows, index, end) => {
    for (; index < rows.length && (rows[index] as number) < end; index++)
      (starts[(rows[index] as number) + 2] as number)++;
    return index;
  });
  for (let row = 2; row < starts.length; row++) (starts[row] as number) += starts[row - 1] as number;
  inBlocks(rowsByRule, table.count, (rows, index, end, position) => {
    for (; index < rows.length && (rows[index] as number) < end; index++)
      positions[(starts[(rows[index] as number) + 1] as number)++] = position;
    return index;
  });
  return { rules, starts, positions, laidOver: new WeakMap() };
}

function ranksAmong(matches: Matches, rules: readonly CompiledRule[]): Int32Array {
  const ranks = new Map<CompiledRule | undefined, number>(rules.map((rule, rank) => [rule, rank]));
  return Int32Array.from(matches.rules, (rule) => ranks.get(rule) ?? -1);
}

function layOver(table: RequestTable, matches: Matches, rules: readonly CompiledRule[]): RowRules | undefined {
  const rankAt = ranksAmong(matches, rules);
  const matched = new Set(rankAt);
  const newRanks = [...rules.keys()].filter((rank) => !matched.has(rank));
  if (newRanks.length > MOST_ADDED) return undefined;
  const added = newRanks.map((rank) => {
    const rule = rules[rank] as CompiledRule;
    return { rule, rank, rows: matcherOf(table).possibleRows(rule.form) };
  });
  const { starts, positions } = matches;
  // Gathered here and then copied, since a list that grows is copied several times.
  const found: CompiledRule[] = [];
  const rulesAt: RowRules = (row) => {
    const end = starts[row + 1] as number;
    let index = starts[row] as number;
    if (index === end && added.length === 0) return NONE;
    let size = 0;
    for (let next = 0; next <= added.length; next++) {
      const extra = next < added.length ? added[next] : undefined;
      for (; index < end; index++) {
        const rank = rankAt[positions[index] as number] as number;
        if (extra !== undefined && rank > extra.rank) break;
        if (rank >= 0) found[size++] = rules[rank] as CompiledRule;
      }
      if (extra !== undefined && hasRow(extra.rows, row)) found[size++] = extra.rule;
    }
    return found.slice(0, size);
  };
  matches.laidOver.set(rules, rulesAt);
  return rulesAt;
}

/** Matches once, for every replay of the table under these rules or nearly these. Nothing if they match too much to keep. */
export function rowRules(table: RequestTable, rules: readonly CompiledRule[]): RowRules | undefined {
  const origin = originOf(table);
  if (origin !== undefined) {
    const ofWhole = rowRules(origin.whole, rules);
    return ofWhole && ((row) => ofWhole(origin.rows[row] as number));
  }
  const known = latest.get(table);
  const laidOver = known && (known.laidOver.get(rules) ?? layOver(table, known, rules));
  if (laidOver !== undefined) return laidOver;
  const matches = matchAll(table, rules);
  if (matches === undefined) return undefined;
  latest.set(table, matches);
  return layOver(table, matches, rules);
}

/** For a thread that is to replay the same table under the same rules, and gives them to `adoptMatches`. */
export function portableMatches(table: RequestTable, rules: readonly CompiledRule[]): PortableMatches | undefined {
  const matches = rowRules(table, rules) && latest.get(table);
  return matches && { starts: matches.starts, positions: matches.positions, ranks: ranksAmong(matches, rules) };
}

export function adoptMatches(
  table: RequestTable,
  rules: readonly CompiledRule[],
  given: PortableMatches | undefined,
): void {
  if (given === undefined) return;
  const { starts, positions, ranks } = given;
  latest.set(table, { rules: Array.from(ranks, (rank) => rules[rank]), starts, positions, laidOver: new WeakMap() });
}
