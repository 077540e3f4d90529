import type { Parcel } from "./parcel.ts";

/** A module's tasks, by name. Each takes its input, and the context that the module made for all of them. */
export type TaskTable<Tasks, Context = never> = { [Name in keyof Tasks]: (input: never, context: Context) => unknown };

/** Parts of a task that any thread may take. */
export interface Round {
  /** The task that turns the crew's input into a function of one part. */
  task: string;
  crew: string;
  input: Parcel;
  number: number;
  parts: Parcel;
  count: number;
  mostHelpers: number;
  /** How many parts have been taken. */
  taken: Int32Array;
}

/** What the main thread wants of a busy thread, which reads no messages and so finds it in shared memory. */
export const WISHES = { goOn: 0, stopAfterPart: 1, stop: 2 } as const;

export type Work = { task: string; input: unknown } | { help: Round };

/** `lost`: a helper stopped with a part in hand. */
export type RoundNews = { round: number } & ({ part: number; result: unknown } | { lost: true });

export type ToThread = { module: string; work: Work } | { supplied: unknown; ticket: number } | RoundNews;

export type TaskResult =
  | { output: unknown }
  | { stopped: true }
  | { problem: { status: number; code: string; detail: string; members?: Record<string, unknown> } };

export type Report = { progress: number } | { found: unknown } | { spread: Round } | RoundNews;

export type FromThread = { need: string; key: unknown; ticket: number } | { report: Report } | { result: TaskResult };

/** The memory to hand over with large bytes instead of copying it. Small buffers share theirs with others. */
export function transferable(value: unknown): ArrayBuffer[] {
  const ownsBuffer = value instanceof Uint8Array && value.length > 1 << 20 && value.length === value.buffer.byteLength;
  return ownsBuffer ? [value.buffer as ArrayBuffer] : [];
}
