import type { Report, Round, TaskResult, Work } from "./protocol.ts";
import { type Assignment, Thread } from "./thread.ts";

export interface PoolLimits {
  threads: number;
  /** How many run at once, where that is fewer. The other threads only help them. */
  tasks?: number;
  /** More tasks than this are refused. */
  waiting: number;
  /** How long an idle thread, and what it has loaded, is kept. */
  idleMs: number;
  /** How long a cancelled task has to stop. */
  graceMs: number;
  /** While this is false, the pool does one task at a time. */
  hasRoom?(): boolean;
}

export interface Task extends Assignment {
  signal?: AbortSignal;
  /** What the task loads. A thread that last had the same is chosen first. */
  cacheKey?: string;
  /** It leaves so much garbage that its thread ends with it, which alone frees that at once. */
  endsThread?: boolean;
}

interface Running {
  task: Task;
  /** For a helper, the thread that it helps. */
  leader?: Thread;
  /** For a leader, the parts that it last offered. */
  round?: Round;
  /** A helper has failed, and so would the next. */
  isAlone?: boolean;
}

const STOPPED: TaskResult = { stopped: true };

/**
 * Runs tasks on a few threads, in order of arrival, and lends the threads that are left to tasks that spread their parts.
 * Threads start when first needed. piscina cancels only by ending a thread, and strands the tasks queued behind it.
 */
export class ThreadPool {
  readonly #idle = new Map<Thread, { cacheKey?: string; retirement: NodeJS.Timeout }>();
  readonly #running = new Map<Thread, Running>();
  readonly #waiting = new Map<Task, (result: TaskResult | Promise<TaskResult>) => void>();
  #isClosed = false;

  constructor(private readonly limits: PoolLimits) {}

  get isFull(): boolean {
    return this.#waiting.size >= this.limits.waiting;
  }

  /** A task that is cancelled settles at once, though its thread may take a moment to be free. */
  run(task: Task): Promise<TaskResult> {
    const { signal } = task;
    if (this.#isClosed || signal?.aborted) return Promise.resolve(STOPPED);
    let cancel = (): void => {};
    return new Promise<TaskResult>((resolve, reject) => {
      cancel = () => {
        this.#waiting.delete(task);
        for (const [thread, running] of this.#running) if (running.task === task) thread.askToStop(this.limits.graceMs);
        resolve(STOPPED);
      };
      signal?.addEventListener("abort", cancel);
      this.#waiting.set(task, (result) => Promise.resolve(result).then(resolve, reject));
      this.#assign();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** False if there was none. An idle thread does not collect its garbage, so only this frees its memory. */
  async endIdle(): Promise<boolean> {
    const threads = [...this.#idle.keys()];
    await Promise.all(threads.map((thread) => this.#retire(thread)));
    return threads.length > 0;
  }

  /** Ends a helper, or else the task that started last, which fails with `error`. False if nothing runs. */
  async endLatest(error: Error): Promise<boolean> {
    const all = [...this.#running];
    const [thread] = all.findLast(([, { leader }]) => leader) ?? all.at(-1) ?? [];
    await thread?.end(error);
    return thread !== undefined;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const settle of this.#waiting.values()) settle(STOPPED);
    this.#waiting.clear();
    await Promise.all([this.endIdle(), ...Array.from(this.#running.keys(), (thread) => thread.end())]);
  }

  /** Those that lead tasks are the helpers of nobody. */
  #helpersOf(leader: Thread | undefined): Thread[] {
    return [...this.#running].flatMap(([thread, running]) => (running.leader === leader ? thread : []));
  }

  #canStart(): boolean {
    const { threads, hasRoom } = this.limits;
    return !this.#isClosed && (this.#running.size === 0 || (this.#running.size < threads && hasRoom?.() !== false));
  }

  #assign(): void {
    const { threads, tasks = threads } = this.limits;
    for (const [task, settle] of this.#waiting) {
      if (this.#helpersOf(undefined).length >= tasks) break;
      if (!this.#canStart()) {
        for (const [thread, { leader }] of this.#running) if (leader) thread.askToStopAfterPart();
        return;
      }
      this.#waiting.delete(task);
      settle(this.#lead(task));
    }
    for (const [leader, running] of [...this.#running]) {
      while (running.round && this.#canStart()) if (!this.#help(leader, running, running.round)) break;
    }
  }

  #lead(task: Task): Promise<TaskResult> {
    const running: Running = { task };
    return this.#occupy(this.#take(task.cacheKey), running, task.work, (report) => {
      if (!("spread" in report)) return task.onReport(report);
      running.round = report.spread;
      this.#assign();
    });
  }

  /** False if the round needs no more help. */
  #help(leader: Thread, running: Running, round: Round): boolean {
    const { task, isAlone } = running;
    if (isAlone || task.signal?.aborted || Atomics.load(round.taken, 0) >= round.count) return false;
    if (this.#helpersOf(leader).length >= round.mostHelpers) return false;
    const tellLeader = (report: Report): void => void ("round" in report && leader.tell(report));
    const giveUp = (): void => {
      running.isAlone = true;
      tellLeader({ round: round.number, lost: true });
    };
    void this.#occupy(this.#take(undefined), { task, leader }, { help: round }, tellLeader, (result) => {
      if (!(result && "output" in result)) giveUp();
    }).catch(() => {});
    return true;
  }

  async #occupy(
    thread: Thread,
    running: Running,
    work: Work,
    onReport: Assignment["onReport"],
    onEnd?: (result: TaskResult | undefined) => void,
  ): Promise<TaskResult> {
    const { module, supplies, transfer, endsThread } = running.task;
    // A helper is lent what it needs, and loads nothing.
    const cacheKey = running.leader ? undefined : running.task.cacheKey;
    let result: TaskResult | undefined;
    this.#running.set(thread, running);
    try {
      result = await thread.perform({ module, supplies, work, onReport, transfer: running.leader ? [] : transfer });
      return result;
    } finally {
      onEnd?.(result);
      this.#running.delete(thread);
      for (const helper of this.#helpersOf(thread)) helper.askToStop(this.limits.graceMs);
      if (!thread.isEnded) {
        const retirement = setTimeout(() => this.#retire(thread), this.limits.idleMs).unref();
        this.#idle.set(thread, { cacheKey, retirement });
        if (endsThread || this.limits.hasRoom?.() === false) await this.#retire(thread);
      }
      this.#assign();
    }
  }

  #take(cacheKey: string | undefined): Thread {
    const idle = [...this.#idle].filter(([thread]) => !thread.isEnded);
    const [thread] = idle.findLast(([, last]) => last.cacheKey === cacheKey) ?? idle[0] ?? [];
    if (thread === undefined) return new Thread(this.limits.threads > 1);
    this.#wake(thread);
    return thread;
  }

  #wake(thread: Thread): void {
    clearTimeout(this.#idle.get(thread)?.retirement);
    this.#idle.delete(thread);
  }

  #retire(thread: Thread): Promise<void> {
    this.#wake(thread);
    return thread.end();
  }
}
