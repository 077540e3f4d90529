import type { Warnings } from "../warnings.ts";
import { chooseAsksAt } from "./asks-at.ts";
import type { Demands } from "./demands.ts";
import { type AsksAt, type AsksAtChoice, UNKNOWN } from "./history.ts";
import { type RecordedJob, startedAt } from "./recorded-job.ts";

interface KnownJob {
  index: number;
  label: string;
  /** Tells it from another job that was given the same id. */
  identity: number;
}

const isOver = ({ state }: RecordedJob): boolean => state === "ended" || state === "cancelled";

/** Collects jobs, and makes requests of them once all are there to tell when a job asks for its seats. */
export class Jobs {
  repeated = 0;
  readonly #demands: Demands;
  readonly #warnings: Warnings;
  readonly #jobs: RecordedJob[] = [];
  readonly #known = new Map<string, KnownJob>();
  #requests = 0;

  constructor(demands: Demands, warnings: Warnings) {
    this.#demands = demands;
    this.#warnings = warnings;
  }

  /** A scheduler's record. One that repeats an earlier record of its job replaces it, unless it knows less. */
  add(job: RecordedJob, id: string, identity: number): void {
    const known = this.#find(id, identity);
    job.request.job = known.label;
    const earlier = this.#jobs[known.index];
    if (earlier) {
      // An array is many jobs in one short row, so its repeats need a limit too.
      this.#demands.requireRoom(++this.repeated / 2);
      if (isOver(job) || (!isOver(earlier) && earlier.state !== "running")) this.#jobs[known.index] = job;
    } else this.addPart(job);
  }

  /** A row of a table. Those with the same id that ask at the same time are the licences of one job. */
  addPart(job: RecordedJob, id?: string): void {
    if (id) job.request.job = this.#find(id, job.request.atMs).label;
    this.#requests += job.licences.length;
    this.#demands.requireRoom(this.#requests);
    this.#jobs.push(job);
  }

  #find(id: string, identity: number): KnownJob {
    const first = this.#known.get(id);
    if (first?.identity === identity) return first;
    const label = first ? `${id}@${identity}` : id;
    const known = (first && this.#known.get(label)) || { index: this.#jobs.length, label, identity };
    this.#known.set(label, known);
    return known;
  }

  /** Every job that has started. */
  started(): RecordedJob[] {
    return this.#jobs.filter(({ state }) => state === "ended" || state === "running");
  }

  /** The last moment that the records tell of. */
  lastInstant(): number {
    return this.#jobs.reduce((last, { request }) => {
      const { atMs, recordedWaitMs, giveUpMs, durationMs } = request;
      return Math.max(last, atMs + (recordedWaitMs ?? giveUpMs ?? 0) + durationMs);
    }, 0);
  }

  /** Adds the jobs' requests to the demands. `given` is undefined to let the data choose. */
  finish(given: AsksAt | undefined): AsksAtChoice {
    const lastInstant = this.lastInstant();
    const choice = chooseAsksAt(this.started(), given);
    let notAsking = 0;
    for (const { request, licences, state } of this.#jobs) {
      if (state === "held" || (state === "pending" && choice.value === "start")) {
        notAsking++;
        continue;
      }
      const start = startedAt(request);
      if (choice.value === "start" && request.recordedWaitMs !== undefined) {
        request.atMs = start;
        request.recordedWaitMs = undefined;
      }
      for (const [index, licence] of licences.entries()) {
        const part = index === licences.length - 1 ? request : { ...request };
        part.vendor = licence.vendor;
        part.feature = licence.feature;
        part.seats = licence.seats;
        // The hooks pass over a licence that is in no pool, so it must not get the rest of its job refused.
        if (licence.vendor === UNKNOWN && licences.length > 1) part.job = undefined;
        this.#demands.add(part);
        if (state === "running") this.#demands.bound(part, { atLeast: lastInstant - start });
      }
    }
    if (notAsking > 0) this.#warnings.add("JobsNotAsking", this.#warnings.wording.jobsNotAsking(notAsking));
    return choice;
  }
}
