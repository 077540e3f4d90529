import type { RequestTable } from "./request-table.ts";

/** By table and then by job code: 1 for a job of several requests. */
const sharedCodes = new WeakMap<RequestTable, Uint8Array>();

function findSharedCodes(table: RequestTable): Uint8Array {
  const seen = new Uint8Array(table.texts.length);
  const shared = new Uint8Array(table.texts.length);
  for (const code of table.job) {
    shared[code] = seen[code] as number;
    seen[code] = 1;
  }
  const unnamed = table.texts.indexOf("");
  if (unnamed >= 0) shared[unnamed] = 0;
  sharedCodes.set(table, shared);
  return shared;
}

/** The jobs that a count has met, so that it counts each once. */
export class JobSet {
  readonly #shared: Uint8Array;
  #met: Set<number> | undefined;

  constructor(private readonly table: RequestTable) {
    this.#shared = sharedCodes.get(table) ?? findSharedCodes(table);
  }

  /** Whether the row's job is new to the set. No row may be added twice. */
  add(row: number): boolean {
    const code = this.table.job[row] as number;
    if (this.#shared[code] === 0) return true;
    this.#met ??= new Set();
    return this.#met.size < this.#met.add(code).size;
  }
}
