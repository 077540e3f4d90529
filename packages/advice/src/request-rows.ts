import type { RequestTable } from "@usher/simulator";

export function rowsWhere({ count }: RequestTable, isChosen: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (isChosen(row)) rows[found++] = row;
  return rows.subarray(0, found);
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
