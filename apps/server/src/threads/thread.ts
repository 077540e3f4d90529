import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { type FromThread, type Report, type TaskResult, type ToThread, WISHES, type Work } from "./protocol.ts";

export interface ThreadData {
  /** One of `WISHES`. */
  wish: Int32Array;
  hasPeers: boolean;
}

export interface Assignment {
  module: string;
  work: Work;
  supplies?: object;
  transfer?: ArrayBuffer[];
  onReport(report: Report): void;
}

/** Node's `--max-old-space-size` goes before this, for every thread. */
const THREAD_HEAP_MB = 2048;

/** The nearest package.json maps `#workers/*` to the source or to the bundle. */
export function workerFile(name: string): URL {
  return pathToFileURL(createRequire(import.meta.url).resolve(`#workers/${name}`));
}

/** The main thread's end of one worker thread. */
export class Thread {
  readonly #wish = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #worker: Worker;
  #current: { assignment: Assignment; resolve(result: TaskResult): void; reject(error: unknown): void } | undefined;
  #deadline: NodeJS.Timeout | undefined;
  #isEnded = false;

  constructor(hasPeers: boolean) {
    const workerData: ThreadData = { wish: this.#wish, hasPeers };
    this.#worker = new Worker(workerFile("thread"), {
      workerData,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
    })
      .on("message", (message: FromThread) => this.#receive(message))
      .on("error", (error) => this.end(error))
      .on("exit", () => this.end());
  }

  get isEnded(): boolean {
    return this.#isEnded;
  }

  perform(assignment: Assignment): Promise<TaskResult> {
    const { module, work, transfer } = assignment;
    Atomics.store(this.#wish, 0, WISHES.goOn);
    return new Promise<TaskResult>((resolve, reject) => {
      this.#current = { assignment, resolve, reject };
      this.tell({ module, work }, transfer);
    }).finally(() => {
      this.#current = undefined;
      clearTimeout(this.#deadline);
      this.#deadline = undefined;
    });
  }

  tell(message: ToThread, transfer?: ArrayBuffer[]): void {
    this.#worker.postMessage(message, transfer);
  }

  /** A thread that stops when it is asked keeps its caches. One that takes longer than `graceMs` is ended. */
  askToStop(graceMs: number): void {
    Atomics.store(this.#wish, 0, WISHES.stop);
    this.#deadline ??= setTimeout(() => this.end(), graceMs).unref();
  }

  askToStopAfterPart(): void {
    Atomics.compareExchange(this.#wish, 0, WISHES.goOn, WISHES.stopAfterPart);
  }

  /** Its task, if it has one, fails with `error` or else counts as stopped, once its memory is free. */
  async end(error?: unknown): Promise<void> {
    if (this.#isEnded) return;
    this.#isEnded = true;
    await this.#worker.terminate();
    if (error) this.#current?.reject(error);
    else this.#current?.resolve({ stopped: true });
  }

  #receive(message: FromThread): void {
    if (this.#current === undefined || this.#isEnded) return;
    const { assignment, resolve } = this.#current;
    if ("result" in message) resolve(message.result);
    else if ("report" in message) assignment.onReport(message.report);
    else {
      const supplies = assignment.supplies as Record<string, (key: unknown) => Promise<unknown>>;
      Promise.resolve()
        .then(() => (supplies[message.need] as (key: unknown) => Promise<unknown>)(message.key))
        .then((supplied) => this.tell({ supplied, ticket: message.ticket }))
        .catch((error: unknown) => this.end(error));
    }
  }
}
