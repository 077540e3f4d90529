import { addressOf, type Pool } from "@usher/engine";
import { Dictionary } from "../dictionary.ts";
import { OUTCOME_CODES, type RefusalCause, type ResultTable } from "../result-table.ts";
import { causeKey } from "./causes.ts";
import type { TableJobs } from "./table-jobs.ts";

/** Writes what becomes of each job into its rows of a `ResultTable`. */
export class Recorder {
  readonly results: ResultTable;
  /** By a pool's position in the inventory: the position in `results.servers` of its first server. */
  readonly firstServers: number[] = [];
  readonly #refusals = new Dictionary<RefusalCause>();

  /** It starts from a copy of `earlier`, whose pools must have as many servers each. */
  constructor(
    count: number,
    private readonly jobs: TableJobs,
    pools: readonly Pool[],
    waiting: boolean,
    earlier?: ResultTable,
  ) {
    const servers: string[] = [];
    for (const pool of pools) {
      this.firstServers.push(servers.length);
      for (const server of pool.servers) servers.push(addressOf(server));
    }
    for (const refusal of earlier?.refusals ?? []) this.#refusals.codeOf(causeKey(refusal), refusal);
    this.results = {
      outcome: earlier?.outcome.slice() ?? new Uint8Array(count),
      detail: earlier?.detail.slice() ?? new Uint32Array(count),
      startMs: earlier?.startMs.slice() ?? new Float64Array(count),
      waitedMs: earlier?.waitedMs.slice() ?? new Float64Array(count),
      waitedFor: earlier?.waitedFor.slice() ?? new Int32Array(count).fill(-1),
      waiting,
      servers,
      refusals: this.#refusals.values,
    };
  }

  admitted(row: number, server: number, waitedMs: number): void {
    this.results.outcome[row] = OUTCOME_CODES.Admitted;
    this.results.detail[row] = server;
    this.results.waitedMs[row] = waitedMs;
  }

  queued(job: number, refusal: RefusalCause): void {
    this.waitsFor(job, this.#refusals.codeOf(causeKey(refusal), refusal));
  }

  /** `code` is a position in `refusals`, or -1 for a job that has not joined the queue. */
  waitsFor(job: number, code: number): void {
    for (let index = this.jobs.size(job) - 1; index >= 0; index--)
      this.results.waitedFor[this.jobs.row(job, index)] = code;
  }

  /** Without a cause, it is the one that put the job in the queue. */
  refused(job: number, refusal: RefusalCause | undefined, waitedMs: number): void {
    const { results } = this;
    const code = refusal ? this.#refusals.codeOf(causeKey(refusal), refusal) : (results.waitedFor[job] as number);
    for (let index = this.jobs.size(job) - 1; index >= 0; index--) {
      const row = this.jobs.row(job, index);
      results.outcome[row] = OUTCOME_CODES[refusal?.outcome ?? "NoCapacity"];
      results.detail[row] = code;
      results.startMs[row] = 0;
      results.waitedMs[row] = waitedMs;
    }
  }

  /** The job ends as it did in the replay that this one started from. */
  asEarlier(job: number, earlier: ResultTable): void {
    for (let index = this.jobs.size(job) - 1; index >= 0; index--) {
      const row = this.jobs.row(job, index);
      for (const column of COLUMNS) this.results[column][row] = earlier[column][row] as number;
    }
  }
}

const COLUMNS = ["outcome", "detail", "startMs", "waitedMs", "waitedFor"] as const;
