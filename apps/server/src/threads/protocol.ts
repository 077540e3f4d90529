/** What a worker may ask the main thread for, by name. */
export type SupplyTable<Supplies> = { [Name in keyof Supplies]: (key: never) => Promise<unknown> };

/** A worker's tasks, by name. Each takes its input, and the context that the worker made for all of them. */
export type TaskTable<Tasks, Context = never> = { [Name in keyof Tasks]: (input: never, context: Context) => unknown };

export type ToWorker = { task: string; input: unknown } | { supplied: unknown };

export type TaskResult =
  | { output: unknown }
  | { problem: { status: number; code: string; detail: string; members?: Record<string, unknown> } };

export type FromWorker = { need: string; key: unknown } | { progress: number } | TaskResult;

/** The memory to hand over with large bytes instead of copying it. Small buffers share theirs with others. */
export function transferable(value: unknown): ArrayBuffer[] {
  const ownsBuffer = value instanceof Uint8Array && value.length > 1 << 20 && value.length === value.buffer.byteLength;
  return ownsBuffer ? [value.buffer as ArrayBuffer] : [];
}
