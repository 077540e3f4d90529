import { type FactName, parseAddress, type Subject } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";

/** A fact that a request has of its own, or the address that `inNetwork` tests. */
export type ColumnName = FactName | "address";

/** The distinct values of one column, each with its rows. */
export class ColumnIndex {
  readonly values: Subject[] = [];
  readonly #starts: Uint32Array;
  readonly #rows: Uint32Array;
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
    const sizes = [...new Set(table.seats)];
    const codes = new Map(sizes.map((seats, code) => [seats, code]));
    const coded = new Uint32Array(table.count).map((_, row) => codes.get(table.seats[row] as number) as number);
    return new ColumnIndex(coded, sizes.length, (code) => sizes[code] as number);
  }
  if (name === "address") {
    const coded = clientAddress.map((code, row) => (texts[code] === "" ? (clientHost[row] as number) : code));
    return new ColumnIndex(coded, texts.length, (code) => parseAddress(texts[code] as string) ?? null);
  }
  return new ColumnIndex(table[name as "user"], texts.length, (code) => texts[code] as string);
}
