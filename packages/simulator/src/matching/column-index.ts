import { type FactName, parseAddress, type Subject } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import { addAll, addRow, noRows, type RowSet } from "./row-set.ts";

/** A fact that a request has of its own, or the address that `inNetwork` tests. */
export type ColumnName = FactName | "address";

/** The distinct values of one column, each with its rows. */
export class ColumnIndex {
  readonly values: Subject[] = [];
  readonly #starts: Uint32Array;
  readonly #rows: Uint32Array;
  readonly #common = new Map<number, RowSet>();
  #byName: Map<Subject, number[]> | undefined;

  /** `codes` are by row, and below `codeCount`. */
  constructor(codes: Uint32Array, codeCount: number, valueOfCode: (code: number) => Subject) {
    const next = new Uint32Array(codeCount);
    for (let row = 0; row < codes.length; row++) (next[codes[row] as number] as number)++;
    const starts = [0];
    for (let code = 0; code < codeCount; code++) {
      if (next[code] === 0) continue;
      this.values.push(valueOfCode(code));
      const start = starts.at(-1) as number;
      starts.push(start + (next[code] as number));
      next[code] = start;
    }
    this.#starts = Uint32Array.from(starts);
    this.#rows = new Uint32Array(codes.length);
    for (let row = 0; row < codes.length; row++) this.#rows[(next[codes[row] as number] as number)++] = row;
  }

  /** Of the value at this position in `values`. */
  rowsAt(position: number): Uint32Array {
    return this.#rows.subarray(this.#starts[position], this.#starts[position + 1]);
  }

  /** A common value keeps a set of its rows, which is added 32 rows at a time. At most 64 values are that common. */
  addRowsAt(position: number, set: RowSet): void {
    const [start, end] = [this.#starts[position] as number, this.#starts[position + 1] as number];
    if ((end - start) * 2 <= set.length) {
      this.#addEach(start, end, set);
      return;
    }
    let common = this.#common.get(position);
    if (common === undefined) {
      common = noRows(this.#rows.length);
      this.#addEach(start, end, common);
      this.#common.set(position, common);
    }
    addAll(set, common);
  }

  #addEach(start: number, end: number, set: RowSet): void {
    for (let index = start; index < end; index++) addRow(set, this.#rows[index] as number);
  }

  /** Each name, with the positions of the values that are it or that list it. */
  get byName(): ReadonlyMap<Subject, readonly number[]> {
    if (this.#byName === undefined) {
      this.#byName = new Map();
      for (const [position, value] of this.values.entries()) {
        for (const name of Array.isArray(value) ? new Set<string>(value) : [value]) {
          const positions = this.#byName.get(name);
          if (positions === undefined) this.#byName.set(name, [position]);
          else positions.push(position);
        }
      }
    }
    return this.#byName;
  }
}

export function indexColumn(table: RequestTable, name: ColumnName): ColumnIndex {
  const { texts, groupLists, clientAddress, clientHost } = table;
  if (name === "userGroups") return new ColumnIndex(table.groups, groupLists.length, (code) => groupLists[code] ?? []);
  if (name === "seatsRequested") {
    const codes = new Map<number, number>();
    const coded = new Uint32Array(table.count);
    for (let row = 0; row < table.count; row++) {
      const seats = (table.seats[row] as number) | 0;
      if (!codes.has(seats)) codes.set(seats, codes.size);
      coded[row] = codes.get(seats) as number;
    }
    const sizes = [...codes.keys()];
    return new ColumnIndex(coded, sizes.length, (code) => sizes[code] as number);
  }
  if (name === "address") {
    const coded = clientAddress.map((code, row) => (texts[code] === "" ? (clientHost[row] as number) : code));
    return new ColumnIndex(coded, texts.length, (code) => parseAddress(texts[code] as string) ?? null);
  }
  return new ColumnIndex(table[name as "user"], texts.length, (code) => texts[code] as string);
}
