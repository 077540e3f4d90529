/** Some rows of a table, a bit for each. */
export type RowSet = Uint32Array;

export function noRows(count: number): RowSet {
  return new Uint32Array((count + 31) >>> 5);
}

export function addRow(set: RowSet, row: number): void {
  (set[row >>> 5] as number) |= 1 << row;
}

export function hasRow(set: RowSet, row: number): boolean {
  return ((set[row >>> 5] as number) & (1 << row)) !== 0;
}

/** Leaves those rows of a table of `count` that were not in the set. */
export function invert(set: RowSet, count: number): void {
  for (let word = 0; word < set.length; word++) set[word] = ~(set[word] as number);
  if (count % 32 !== 0) (set[set.length - 1] as number) &= (1 << count) - 1;
}

export function addAll(set: RowSet, more: RowSet): void {
  for (let word = 0; word < set.length; word++) (set[word] as number) |= more[word] as number;
}

export function keepOnly(set: RowSet, kept: RowSet): void {
  for (let word = 0; word < set.length; word++) (set[word] as number) &= kept[word] as number;
}

/** In rising order. */
export function listRows(set: RowSet): Uint32Array {
  let size = 0;
  for (let word = 0; word < set.length; word++)
    for (let bits = (set[word] as number) | 0; bits !== 0; bits &= bits - 1) size++;
  const rows = new Uint32Array(size);
  for (let word = 0, next = 0; next < size; word++)
    for (let bits = (set[word] as number) | 0; bits !== 0; bits &= bits - 1)
      rows[next++] = word * 32 + 31 - Math.clz32(bits & -bits);
  return rows;
}
