import { Comparison, type NormalForm, type NormalLeaf, relaxed, type Subject } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import { type ColumnIndex, type ColumnName, indexColumn } from "./column-index.ts";
import { addAll, addRow, complement, keepOnly, noRows, type RowSet } from "./row-set.ts";

const MOST_KEPT_BYTES = 32_000_000;

/** Matches conditions against a whole table. Each comparison is tested once for each distinct value of its column. */
export class TableMatcher {
  readonly #columns = new Map<ColumnName, ColumnIndex>();
  readonly #kept = new Map<string, { rows: RowSet; members: NormalLeaf["members"] }>();

  constructor(private readonly table: RequestTable) {}

  column(name: ColumnName): ColumnIndex {
    const column = this.#columns.get(name) ?? indexColumn(this.table, name);
    this.#columns.set(name, column);
    return column;
  }

  /** The rows for which the condition is not false when only their own facts are known. Do not change the set. */
  possibleRows(form: NormalForm): RowSet {
    return this.#rowsWhere(relaxed(form));
  }

  #rowsWhere(form: NormalForm): RowSet {
    const { count } = this.table;
    if (form.kind === "leaf") return form.negated ? complement(this.#compare(form), count) : this.#compare(form);
    const [first, ...others] = form.items;
    if (first === undefined) return form.kind === "all" ? complement(noRows(count), count) : noRows(count);
    const rows = this.#rowsWhere(first).slice();
    for (const item of others) (form.kind === "all" ? keepOnly : addAll)(rows, this.#rowsWhere(item));
    return rows;
  }

  #compare({ compare, members }: NormalLeaf): RowSet {
    const { fact, op, value } = compare;
    const key = JSON.stringify([fact, op, value]);
    const kept = this.#kept.get(key);
    if (kept !== undefined && kept.members === members) return kept.rows;

    const column = this.column(op === "inNetwork" ? "address" : fact);
    const rows = noRows(this.table.count);
    let work = 0;
    const addValue = (position: number): void => {
      const ofValue = column.rowsAt(position);
      for (let index = 0; index < ofValue.length; index++) addRow(rows, ofValue[index] as number);
      work += ofValue.length;
    };
    if (op === "eq" || op === "in" || op === "containsAny") {
      for (const name of members ?? [value].flat()) column.byName.get(name as Subject)?.forEach(addValue);
    } else {
      const comparison = new Comparison(compare, members);
      const { values } = column;
      for (let position = 0; position < values.length; position++)
        if (comparison.accepts(values[position] as Subject)) addValue(position);
      work += values.length * 8;
    }
    if (work > rows.length && this.#kept.size * rows.byteLength < MOST_KEPT_BYTES)
      this.#kept.set(key, { rows, members });
    return rows;
  }
}

const matchers = new WeakMap<RequestTable, TableMatcher>();

export function matcherOf(table: RequestTable): TableMatcher {
  const matcher = matchers.get(table) ?? new TableMatcher(table);
  matchers.set(table, matcher);
  return matcher;
}
