import { availableParallelism } from "node:os";
import { type Locale, MINUTE_MS } from "@usher/engine";
import type { Config } from "../config.ts";
import { messages as httpMessages } from "../http/messages.ts";
import { Problem } from "../http/problem.ts";
import { HEAP_MB, hasRoom, isOverBound } from "../memory.ts";
import { messages } from "./messages.ts";
import type { Report, TaskTable } from "./protocol.ts";
import { ThreadPool } from "./thread-pool.ts";

/**
 * Work waits only behind work of its own pool.
 * - `typing`: dry runs and a draft's findings, which take milliseconds.
 * - `effect`: a draft's effect. Its one thread keeps the workload and its saved replay.
 * - `polls`: status reports.
 * - `short`: pages of results, usage, findings and files.
 * - `long`: replays, searches and histories.
 */
export type PoolName = "typing" | "effect" | "polls" | "short" | "long";

/** How a caller follows a task, and cancels it. */
export interface Following {
  signal?: AbortSignal;
  onProgress?(share: number): void;
  onFound?(found: unknown): void;
}

export interface TaskOptions extends Following {
  transfer?: ArrayBuffer[];
  /** What the task loads, such as a workload's id. A thread that has it already is chosen first. */
  cacheKey?: string;
  /** For a task that leaves much garbage and nothing worth keeping. */
  endsThread?: boolean;
}

/** The tasks of one module, on one pool. */
export interface Workers<Tasks extends TaskTable<Tasks>> {
  run<Name extends keyof Tasks & string>(
    task: Name,
    input: Parameters<Tasks[Name]>[0] & { locale: Locale },
    options?: TaskOptions,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  refuseIfFull(locale: Locale): void;
}

/** Each has a heap and a copy of the results, and more would gain little. */
const MOST_THREADS = 8;
const WATCH_MEMORY_MS = 100;
const OUT_OF_MEMORY = "ERR_WORKER_OUT_OF_MEMORY";

export function tooManyTasks(locale: Locale): Problem {
  return new Problem(429, "TooManyRuns", messages[locale].busy, undefined, { "Retry-After": "5" });
}

export function outOfMemory(locale: Locale): Problem {
  return new Problem(413, "TooLarge", messages[locale].outOfMemory(2 * HEAP_MB));
}

/** All work off the main thread, under one bound on processors and one on memory. */
export class Threads {
  readonly #pools: Record<PoolName, ThreadPool>;
  readonly #watch: NodeJS.Timeout;
  #isClosed = false;

  constructor({ simulationRuns }: Pick<Config, "simulationRuns">) {
    const [idleMs, graceMs] = [10 * MINUTE_MS, 2000];
    const threads = Math.max(simulationRuns, Math.min(availableParallelism(), MOST_THREADS));
    this.#pools = {
      typing: new ThreadPool({ threads: 1, waiting: 1000, idleMs: 60 * MINUTE_MS, graceMs: MINUTE_MS }),
      effect: new ThreadPool({ threads: 1, waiting: 100, idleMs: 60 * MINUTE_MS, graceMs: MINUTE_MS }),
      polls: new ThreadPool({ threads: 1, waiting: 256, idleMs, graceMs }),
      short: new ThreadPool({ threads: 2, waiting: 100, idleMs, graceMs, hasRoom }),
      long: new ThreadPool({ threads, tasks: simulationRuns, waiting: 16, idleMs, graceMs, hasRoom }),
    };
    this.#watch = setTimeout(() => this.#keepBound(), WATCH_MEMORY_MS).unref();
  }

  /** `module` is a file in `workers/`, and `supplies` what its tasks may ask this thread for. */
  workers<Tasks extends TaskTable<Tasks>>(module: string, poolName: PoolName, supplies?: object): Workers<Tasks> {
    const pool = this.#pools[poolName];
    const refuseIfFull = (locale: Locale): void => {
      if (pool.isFull) throw tooManyTasks(locale);
    };
    const run = async (task: string, input: { locale: Locale }, options: TaskOptions = {}): Promise<unknown> => {
      const { locale } = input;
      refuseIfFull(locale);
      const onReport = (report: Report): void => {
        if ("progress" in report) options.onProgress?.(report.progress);
        else if ("found" in report) options.onFound?.(report.found);
      };
      const result = await pool
        .run({ ...options, module, supplies, work: { task, input }, onReport })
        .catch((error) => {
          throw error.code === OUT_OF_MEMORY ? outOfMemory(locale) : error;
        });
      if ("output" in result) return result.output;
      if ("problem" in result) {
        const { status, code, detail, members } = result.problem;
        throw new Problem(status, code, detail, members);
      }
      throw this.#isClosed
        ? new Problem(503, "ShuttingDown", httpMessages[locale].shuttingDown)
        : new Problem(409, "RunCancelled", messages[locale].cancelled);
    };
    return { run, refuseIfFull } as Workers<Tasks>;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#watch);
    await Promise.all(Object.values(this.#pools).map((pool) => pool.close()));
  }

  /** Gives up one thing at a time, the cheapest first: what idle threads have cached, then the newest task. */
  async #keepBound(): Promise<void> {
    if (isOverBound()) {
      const { long, short, effect } = this.#pools;
      const error = Object.assign(new Error("The process is over its bound on memory."), { code: OUT_OF_MEMORY });
      const pools = [long, short, effect];
      const steps = [...pools.map((pool) => () => pool.endIdle()), ...pools.map((pool) => () => pool.endLatest(error))];
      for (const step of steps) if (await step()) break;
    }
    if (!this.#isClosed) this.#watch.refresh();
  }
}
