import type { FieldError, Pool } from "@usher/engine";

/** What a worker may ask the main thread for. Bytes are `undefined` once their row has been deleted. */
export interface Supplies {
  /** Each document as its own JSON, so that the worker can keep those that it has compiled already. */
  ruleBook(revision: number): Promise<{ rules: string[]; reservations: string[] }>;
  pools(): Promise<readonly Pool[]>;
  workload(id: string): Promise<Uint8Array | undefined>;
  run(id: string): Promise<Uint8Array | undefined>;
}

export type ToWorker = { task: string; input: unknown } | { supplied: unknown };

export type FromWorker =
  | { need: keyof Supplies; key: unknown }
  | { progress: number }
  | { output: unknown }
  | { problem: { status: number; code: string; detail: string; errors?: readonly FieldError[] } };

/** The memory to hand over with large bytes instead of copying it. Small buffers share theirs with others. */
export function transferable(value: unknown): ArrayBuffer[] {
  const ownsBuffer = value instanceof Uint8Array && value.length > 1 << 20 && value.length === value.buffer.byteLength;
  return ownsBuffer ? [value.buffer as ArrayBuffer] : [];
}
