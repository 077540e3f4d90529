import type { TaskTable } from "./protocol.ts";

/** Threads that share out the parts of one task. */
export interface Crew<Part, Result> {
  /** Lets helpers get ready, while this thread works out the parts. */
  summon(): void;
  /** The results in the order of the parts. `onResult` gets each as it comes, in any order. */
  map(parts: readonly Part[], onResult?: (result: Result, index: number) => void): Promise<Result[]>;
}

/** What a task can say to whoever follows it. */
export interface TaskControl {
  /** Call it as often as is convenient. It throws if the task has been cancelled. */
  reportProgress(share: number): void;
  /** Sends a part of the answer ahead. */
  reportFound(found: unknown): void;
  throwIfCancelled(): void;
  /**
   * This thread answers parts with `answer`. Each idle thread that joins in gets what `input` gives, from which this
   * module's `task` makes it the same function. The input, parts and results are plain data,
   * and are copied, but for typed arrays of the input and the parts that are in shared memory.
   */
  crew<Part, Result>(
    task: string,
    input: () => unknown,
    answer: (part: Part) => Result,
    mostHelpers?: number,
  ): Crew<Part, Result>;
}

/** One object for the life of a thread, whatever the module. */
export interface MainThread<Supplies> extends TaskControl {
  supplies: Supplies;
}

export interface TaskModule {
  tasks: Record<string, (input: unknown, context: unknown) => unknown>;
  makeContext?(main: MainThread<never>): unknown;
}

/** The default export of each file in `workers/`. A `Problem` that a task throws is thrown again on the main thread. */
export function taskModule<Tasks extends TaskTable<Tasks, Context>, Supplies extends object, Context = undefined>(
  tasks: Tasks,
  makeContext?: (main: MainThread<Supplies>) => Context,
): TaskModule {
  return { tasks, makeContext } as unknown as TaskModule;
}
