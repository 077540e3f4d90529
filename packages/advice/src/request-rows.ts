import type { RequestTable } from "@usher/simulator";

export function rowsWhere({ count }: RequestTable, isChosen: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (isChosen(row)) rows[found++] = row;
  return rows.subarray(0, found);
}

/** A table of these rows alone. It shares the original's texts, so codes mean the same in both. */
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
  return { ...table, ...Object.fromEntries(columns), amendments, count: rows.length };
}

/** For each row, the first row of its job. */
export function jobLeaders({ count, job, texts }: RequestTable): Uint32Array {
  const alone = texts.indexOf("");
  const firstRows = new Int32Array(texts.length).fill(-1);
  const leaders = new Uint32Array(count);
  for (let row = 0; row < count; row++) {
    const code = job[row] as number;
    if (code === alone || firstRows[code] === -1) firstRows[code] = row;
    leaders[row] = firstRows[code] as number;
  }
  return leaders;
}
