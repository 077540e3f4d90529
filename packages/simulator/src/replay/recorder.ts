import { addressOf } from "@usher/engine";
import { Dictionary } from "../dictionary.ts";
import { OUTCOME_CODES, type RefusalCause, type ResultTable } from "../result-table.ts";
import { causeKey } from "./causes.ts";
import type { NumberedServers } from "./servers.ts";
import type { TableJobs } from "./table-jobs.ts";

/** Writes what becomes of each job into its rows of a `ResultTable`. */
export class Recorder {
  readonly results: ResultTable;
  readonly #refusals = new Dictionary<RefusalCause>();

  constructor(
    count: number,
    private readonly jobs: TableJobs,
    private readonly servers: NumberedServers,
    waiting: boolean,
  ) {
    this.results = {
      outcome: new Uint8Array(count),
      detail: new Uint32Array(count),
      startMs: new Float64Array(count),
      waitedMs: new Float64Array(count),
      waitedFor: new Int32Array(count).fill(-1),
      waiting,
      servers: servers.all.map(addressOf),
      refusals: this.#refusals.values,
    };
  }

  /** Gives the server's number. */
  admitted(row: number, poolNumber: number, serverIndex: number, waitedMs: number): number {
    const server = (this.servers.first[poolNumber] as number) + serverIndex;
    this.results.outcome[row] = OUTCOME_CODES.Admitted;
    this.results.detail[row] = server;
    this.results.waitedMs[row] = waitedMs;
    return server;
  }

  queued(job: number, refusal: RefusalCause): void {
    const code = this.#refusals.codeOf(causeKey(refusal), refusal);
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
      results.waitedMs[row] = waitedMs;
    }
  }
}
