import type { Worker } from "node:worker_threads";
import type { Locale } from "@usher/engine";
import { messages as httpMessages } from "../http/messages.ts";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
import type { FromWorker, SupplyTable, TaskResult, TaskTable, ToWorker } from "./protocol.ts";
import { startWorker } from "./start-worker.ts";

interface PoolLimits {
  workers: number;
  /** More jobs than this are refused. */
  waiting: number;
  /** How long an idle worker, and what it has loaded, is kept. */
  idleMs: number;
  /** A worker ends with a job that took this long: an idle thread does not collect its garbage. */
  retireAfterMs?: number;
}

interface JobOptions {
  /** Takes the job out of the queue, or ends its worker. */
  signal?: AbortSignal;
  transfer?: ArrayBuffer[];
  onProgress?(share: number): void;
}

const HEAP_MB = 2048;

/**
 * Runs the tasks of `workers/<name>` on a few threads, in order of arrival. Threads start when first needed.
 * piscina does not suit cancellable work: where threads start on demand, cancelling a task strands those queued behind it.
 */
export class WorkerPool<Tasks extends TaskTable<Tasks>, Supplies extends SupplyTable<Supplies> = object> {
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  readonly #busy = new Set<Worker>();
  readonly #waiting = new Set<() => void>();
  #running = 0;
  #isClosed = false;

  constructor(
    private readonly name: string,
    private readonly limits: PoolLimits,
    private readonly supplies?: Supplies,
  ) {}

  refuseIfFull(locale: Locale): void {
    if (this.#waiting.size < this.limits.waiting) return;
    throw new Problem(429, "TooManyRuns", messages[locale].busy, undefined, { "Retry-After": "5" });
  }

  async run<Name extends keyof Tasks & string>(
    task: Name,
    input: Parameters<Tasks[Name]>[0] & { locale: Locale },
    options: JobOptions = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const { locale } = input as { locale: Locale };
    this.refuseIfFull(locale);
    const stopped = (): Problem =>
      this.#isClosed
        ? new Problem(503, "ShuttingDown", httpMessages[locale].shuttingDown)
        : new Problem(409, "RunCancelled", messages[locale].cancelled);
    if (!(await this.#waitForThread(options.signal))) throw stopped();
    try {
      if (this.#isClosed || options.signal?.aborted) throw stopped();
      const answer = await this.#perform({ task, input }, options);
      if (answer === undefined) throw stopped();
      if ("output" in answer) return answer.output as Awaited<ReturnType<Tasks[Name]>>;
      const { status, code, detail, members } = answer.problem;
      throw new Problem(status, code, detail, members);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new Problem(413, "TooLarge", messages[locale].outOfMemory);
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#running--;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#idle.keys(), ...this.#busy].map((worker) => worker.terminate()));
  }

  /** False if the job was given up while it waited. */
  async #waitForThread(signal: AbortSignal | undefined): Promise<boolean> {
    if (this.#running < this.limits.workers) {
      this.#running++;
      return true;
    }
    return new Promise((resolve) => {
      const leave = (hasThread: boolean): void => {
        this.#waiting.delete(go);
        resolve(hasThread);
      };
      const go = (): void => leave(true);
      this.#waiting.add(go);
      signal?.addEventListener("abort", () => leave(false), { once: true });
    });
  }

  /** The task's result, or `undefined` if its worker was ended first. */
  #perform(job: ToWorker, { signal, transfer, onProgress }: JobOptions): Promise<TaskResult | undefined> {
    const worker = this.#take();
    const retireAt = performance.now() + (this.limits.retireAfterMs ?? Infinity);
    return new Promise((resolve, reject) => {
      const end = (): void => void worker.terminate();
      const onExit = (): void => resolve(undefined);
      const onMessage = (message: FromWorker): void => {
        if ("progress" in message) onProgress?.(message.progress);
        else if ("need" in message) {
          this.supplies?.[message.need as keyof Supplies](message.key as never).then(
            (supplied) => worker.postMessage({ supplied } satisfies ToWorker),
            (error: unknown) => {
              reject(error);
              end();
            },
          );
        } else if (!signal?.aborted) {
          signal?.removeEventListener("abort", end);
          worker.off("message", onMessage).off("error", reject).off("exit", onExit);
          if (performance.now() < retireAt) this.#rest(worker);
          else end();
          resolve(message);
        }
      };
      signal?.addEventListener("abort", end, { once: true });
      worker.on("message", onMessage).on("error", reject).on("exit", onExit);
      worker.postMessage(job, transfer);
    });
  }

  #take(): Worker {
    const worker = [...this.#idle.keys()].at(-1) ?? this.#start();
    this.#forget(worker);
    this.#busy.add(worker);
    return worker;
  }

  #start(): Worker {
    const worker = startWorker(this.name, { resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    return worker.on("exit", () => this.#forget(worker));
  }

  #rest(worker: Worker): void {
    const retire = (): void => {
      this.#forget(worker);
      void worker.terminate();
    };
    this.#busy.delete(worker);
    this.#idle.set(worker, setTimeout(retire, this.limits.idleMs).unref());
  }

  #forget(worker: Worker): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    this.#busy.delete(worker);
  }
}
