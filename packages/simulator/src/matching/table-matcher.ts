import { Comparison, type NormalForm, type NormalLeaf, relaxed, type Subject } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import { type ColumnIndex, type ColumnName, indexColumn } from "./column-index.ts";
import { addAll, addRow, invert, keepOnly, listRows, noRows, type RowSet } from "./row-set.ts";

const MOST_KEPT_BYTES = 8_000_000;

/** Matches conditions against a whole table. Each comparison is tested once for each distinct value of its column. */
export class TableMatcher {
  readonly #columns = new Map<ColumnName, ColumnIndex>();
  /** By comparison: the values of its column that pass it. */
  readonly #accepted = new Map<string, { positions: RowSet; members: NormalLeaf["members"] }>();
  /** One for each level of a condition. */
  readonly #scratch: RowSet[] = [];

  constructor(private readonly table: RequestTable) {}

  column(name: ColumnName): ColumnIndex {
    const column = this.#columns.get(name) ?? indexColumn(this.table, name);
    this.#columns.set(name, column);
    return column;
  }

  /** The rows for which the condition is not false when only their own facts are known. `into` is written over. */
  possibleRows(form: NormalForm, into: RowSet = noRows(this.table.count)): RowSet {
    this.#write(relaxed(form), into, 0);
    return into;
  }

  #write(form: NormalForm, into: RowSet, depth: number): void {
    const { count } = this.table;
    if (form.kind === "leaf") {
      this.#compare(form, into);
      if (form.negated) invert(into, count);
      return;
    }
    const [first, ...others] = form.items;
    if (first === undefined) {
      into.fill(0);
      if (form.kind === "all") invert(into, count);
      return;
    }
    this.#write(first, into, depth);
    this.#scratch[depth] ??= noRows(count);
    for (const item of others) {
      this.#write(item, this.#scratch[depth], depth + 1);
      (form.kind === "all" ? keepOnly : addAll)(into, this.#scratch[depth]);
    }
  }

  #compare({ compare, members }: NormalLeaf, into: RowSet): void {
    const { fact, op, value } = compare;
    const column = this.column(op === "inNetwork" ? "address" : fact);
    into.fill(0);
    if (op === "eq" || op === "in" || op === "containsAny") {
      for (const name of members ?? [value].flat())
        for (const position of column.byName.get(name as Subject) ?? []) column.addRowsAt(position, into);
      return;
    }
    const key = JSON.stringify([fact, op, value]);
    let accepted = this.#accepted.get(key);
    if (accepted === undefined || accepted.members !== members) {
      const comparison = new Comparison(compare, members);
      const { values } = column;
      accepted = { members, positions: noRows(values.length) };
      for (let position = 0; position < values.length; position++)
        if (comparison.accepts(values[position] as Subject)) addRow(accepted.positions, position);
      if (this.#accepted.size * accepted.positions.byteLength < MOST_KEPT_BYTES) this.#accepted.set(key, accepted);
    }
    for (const position of listRows(accepted.positions)) column.addRowsAt(position, into);
  }
}

const matchers = new WeakMap<RequestTable, TableMatcher>();

export function matcherOf(table: RequestTable): TableMatcher {
  const matcher = matchers.get(table) ?? new TableMatcher(table);
  matchers.set(table, matcher);
  return matcher;
}
