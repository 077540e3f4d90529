import {
  type Admitted,
  explainVerdict,
  type JobEvent,
  type JobReading,
  type PoolName,
  QueueReader,
  type Refusal,
  refusalIn,
  type SeatRequest,
  type Trace,
  type Verdict,
} from "@usher/engine";
import type { RefusalCause } from "../result-table.ts";
import { causeKey, refusalCause, waitingCause } from "./causes.ts";
import type { TableJobs } from "./table-jobs.ts";

/** One turn in a job's life, `atMs` from the start. */
export type StoryStep = { atMs: number } & (
  | { step: "asked" | "started" | "ended" }
  /** `pool` is the licence in the way; `forRow` the first row of the overdue job that seats are set aside for. */
  | { step: "waiting"; refusal: RefusalCause; pool: PoolName; forRow?: number }
  | { step: "admitted"; server: string }
  | { step: "refused"; refusal: RefusalCause }
  | { step: "returned"; cause: "serverDown" | "throttled" }
  | { step: "gaveUp" | "neverServed" }
);

export interface Story {
  steps: StoryStep[];
  /** For a job that waited: the decision that admitted it. */
  admission?: Trace;
}

/** Each watched job costs a decision after every move. The changes of reason are counted over all jobs. */
const MOST_WATCHED = 100;
const MOST_REASONS = 20_000;

/** Tells what happened to the rows that are to be explained. */
export class Stories {
  /** The decision on arrival. The rows of a refused job all have that of the request that was refused. */
  readonly traces = new Map<number, Trace>();
  readonly byRow = new Map<number, Story>();
  /** The waiting jobs whose reasons are followed, each with its latest. */
  readonly #watched = new Map<number, { key: string }>();
  #reasons = 0;

  constructor(
    private readonly jobs: TableJobs,
    private readonly isWanted: (row: number) => boolean,
  ) {}

  rowsWanted(job: number): number[] {
    return Array.from({ length: this.jobs.size(job) }, (_, index) => this.jobs.row(job, index)).filter(this.isWanted);
  }

  /** Call before the event is applied. */
  tell(reading: JobReading, event: JobEvent, atMs: number): void {
    const id = ("job" in event ? event.job.id : event.id) as number;
    const rows = "index" in event ? [this.jobs.row(id, event.index)].filter(this.isWanted) : this.rowsWanted(id);
    if (rows.length === 0) return;
    const { requests } = "job" in event ? event.job : (reading.state.jobs.get(id)?.spec ?? { requests: [] });
    const refusal = "verdicts" in event ? refusalIn(event.verdicts) : undefined;
    for (const row of rows) {
      const story = this.byRow.get(row) ?? { steps: [{ atMs, step: "asked" }] };
      this.byRow.set(row, story);
      if ("verdicts" in event) {
        const verdict = event.verdicts.at(refusal ? -1 : this.jobs.indexAt(row)) as Verdict;
        const trace = traceVerdict(reading, requests[verdict.index] as SeatRequest, verdict);
        if (event.type === "called") story.admission = trace;
        else this.traces.set(row, trace);
        if (refusal === undefined)
          story.steps.push({ atMs, step: "admitted", server: (verdict.decision as Admitted).server });
      }
      if (event.type === "refused")
        story.steps.push({ atMs, step: "refused", refusal: refusalCause(refusal as Refusal) });
      else if (event.type === "started") story.steps.push({ atMs, step: "started" });
      else if (event.type === "requeued") story.steps.push({ atMs, step: "returned", cause: event.cause });
      else if (event.type === "left") story.steps.push({ atMs, step: event.cause as "gaveUp" | "neverServed" });
      else if (event.type === "released") story.steps.push({ atMs, ...releaseStep(event.cause) });
    }
    if (event.type === "called" || event.type === "left") this.#watched.delete(id);
    else if (event.type === "queued" || event.type === "requeued") {
      const watch = { key: "" };
      if (this.#watched.size < MOST_WATCHED) this.#watched.set(id, watch);
      if (event.type === "queued")
        this.#noteReason(id, watch, requests[event.verdicts.length - 1] as SeatRequest, refusal as Refusal, atMs);
    }
  }

  /** No rule decides an outside request, so it has a story and no trace. */
  tellOutside(row: number, step: StoryStep): void {
    if (!this.isWanted(row)) return;
    const story = this.byRow.get(row) ?? { steps: [] };
    this.byRow.set(row, story);
    story.steps.push(step);
  }

  /** Call once an instant is over. */
  look(reading: JobReading, atMs: number): void {
    if (this.#watched.size === 0) return;
    const reader = new QueueReader(reading);
    for (const [id, watch] of this.#watched) {
      const job = reading.state.jobs.get(id);
      const obstacle = job && reader.obstacle(job);
      if (obstacle !== undefined) this.#noteReason(id, watch, obstacle.request, obstacle.refusal, atMs);
    }
  }

  #noteReason(id: number, watch: { key: string }, { vendor, feature }: PoolName, refusal: Refusal, atMs: number): void {
    const cause = waitingCause(refusal);
    const key = JSON.stringify([vendor, feature, causeKey(cause)]);
    if (key === watch.key) return;
    watch.key = key;
    if (++this.#reasons > MOST_REASONS) this.#watched.delete(id);
    const forRow = refusal.outcome === "NoCapacity" ? (refusal.forJob as number | undefined) : undefined;
    for (const row of this.rowsWanted(id)) {
      this.byRow.get(row)?.steps.push({ atMs, step: "waiting", refusal: cause, pool: { vendor, feature }, forRow });
    }
  }
}

function releaseStep(cause: string): { step: "ended" } | { step: "refused"; refusal: RefusalCause } {
  if (cause === "serverDown") return { step: "refused", refusal: { outcome: "NoCapacity", cause: "outage" } };
  return cause === "throttled" ? { step: "refused", refusal: { outcome: "ThrottleDeferred" } } : { step: "ended" };
}

function traceVerdict({ state, policy, now }: JobReading, request: SeatRequest, verdict: Verdict): Trace {
  return explainVerdict(policy, request, verdict, (pool) => state.listedPool(pool)?.ledger.servers ?? [], now);
}
