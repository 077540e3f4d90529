import type { RequestTable } from "./request-table.ts";

/** The table that some rows were picked from, and their places in it. */
export interface Origin {
  whole: RequestTable;
  rows: Uint32Array;
}

const origins = new WeakMap<RequestTable, Origin>();

/** A table of these rows alone. It shares the original's texts, so codes mean the same in both, and its matches of rules. */
export function pickRows(table: RequestTable, rows: Uint32Array): RequestTable {
  const columns = Object.entries(table).flatMap(([name, column]) => {
    if (!(column instanceof Float64Array || column instanceof Uint32Array || column instanceof Uint8Array)) return [];
    const picked = new (column.constructor as Float64ArrayConstructor)(rows.length);
    for (let at = 0; at < rows.length; at++) picked[at] = column[rows[at] as number] as number;
    return [[name, picked]];
  });
  const amendments: RequestTable["amendments"] = table.amendments && new Map();
  for (let at = 0; amendments !== undefined && at < rows.length; at++) {
    const ofRow = table.amendments?.get(rows[at] as number);
    if (ofRow !== undefined) amendments.set(at, ofRow);
  }
  const part = { ...table, ...Object.fromEntries(columns), amendments, count: rows.length };
  origins.set(part, { whole: table, rows });
  return part;
}

export function originOf(table: RequestTable): Origin | undefined {
  return origins.get(table);
}
