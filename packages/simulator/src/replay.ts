import { addressOf, explain, type Grant, type PoolLedger, type Refusal, type Trace } from "@usher/engine";
import { Agenda, Phase } from "./agenda.ts";
import { Dictionary } from "./dictionary.ts";
import { Inventory } from "./inventory.ts";
import { arrivalOrder, type RequestTable, requestAt } from "./request-table.ts";
import { OUTCOME_CODES, type RefusalCause, type ResultTable } from "./result-table.ts";
import type { ServerEvent } from "./scenario.ts";
import type { Setup } from "./setup.ts";
import { Tally } from "./tally.ts";

export interface ReplayOptions {
  /** The rows to explain. */
  explain?: (row: number) => boolean;
  /** Keep each server's seats over time. */
  keepUsage?: boolean;
  /** Called every so often with the share of requests that have arrived. It may throw to stop the replay. */
  onProgress?: (share: number) => void;
  /** Only these rows, in arrival order. */
  rows?: Uint32Array;
}

export interface Replayed {
  results: ResultTable;
  traces: Map<number, Trace>;
  tally: Tally;
  /** The time of the last arrival, start or release. */
  endMs: number;
}

/** An admitted job that has a step to come. */
interface Job {
  row: number;
  ledger: PoolLedger;
  grant: Grant;
  server: number;
  deferrals: number;
  hasSlot: boolean;
}

const STEPS_BETWEEN_REPORTS = 256;

/** Plays the requests against the pools in virtual time. The same input always gives the same output. */
export function replay(table: RequestTable, setup: Setup, options: ReplayOptions = {}): Replayed {
  return new Replay(table, setup, options).run();
}

class Replay {
  private readonly agenda = new Agenda();
  private readonly refusals = new Dictionary<RefusalCause>();
  private readonly traces = new Map<number, Trace>();
  private readonly jobs: (Job | undefined)[];
  private readonly inventory: Inventory;
  private readonly tally: Tally;
  private readonly results: ResultTable;
  private now = 0;

  constructor(
    private readonly table: RequestTable,
    private readonly setup: Setup,
    private readonly options: ReplayOptions,
  ) {
    this.jobs = new Array(table.count);
    this.inventory = new Inventory(setup.pools);
    this.tally = new Tally(this.inventory.servers, options.keepUsage ?? false);
    this.results = {
      outcome: new Uint8Array(table.count),
      detail: new Uint32Array(table.count),
      startMs: new Float64Array(table.count),
      waitedMs: new Float64Array(table.count),
      waiting: setup.waiting ?? false,
      servers: this.inventory.servers.map(addressOf),
      refusals: this.refusals.values,
    };
    for (const [index, { atMs }] of setup.events.entries()) this.agenda.add(atMs, Phase.event, index);
  }

  run(): Replayed {
    const { agenda, table, options } = this;
    const rows = options.rows ?? arrivalOrder(table);
    let arrived = 0;
    for (let step = 1; arrived < rows.length || agenda.nextTime < Infinity; step++) {
      const nextArrival = arrived < rows.length ? (table.atMs[rows[arrived] as number] as number) : Infinity;
      if (agenda.nextTime <= nextArrival) this.takeStep();
      else this.arrive(rows[arrived++] as number, nextArrival);
      if (step % STEPS_BETWEEN_REPORTS === 0) options.onProgress?.(arrived / Math.max(1, rows.length));
    }
    return { results: this.results, traces: this.traces, tally: this.tally, endMs: this.now };
  }

  private takeStep(): void {
    const { nextTime, nextPhase } = this.agenda;
    const index = this.agenda.take();
    if (nextPhase === Phase.event) {
      this.inventory.apply(this.setup.events[index] as ServerEvent);
      return;
    }
    const job = this.jobs[index] as Job;
    this.jobs[index] = undefined;
    this.now = nextTime;
    this.act(job, nextPhase);
  }

  private act(job: Job, phase: Phase): void {
    if (phase === Phase.release) this.release(job);
    else if (job.hasSlot) this.start(job);
    else this.dispatch(job);
  }

  /** A step with no wait happens at once, before anything else of this instant. */
  private after(waitMs: number, phase: Phase, job: Job): void {
    if (waitMs <= 0) this.act(job, phase);
    else if (waitMs < Infinity) {
      this.jobs[job.row] = job;
      this.agenda.add(this.now + waitMs, phase, job.row);
    }
  }

  private arrive(row: number, atMs: number): void {
    this.now = atMs;
    const { policy, start } = this.setup;
    const instant = start + atMs;
    const request = requestAt(this.table, row);
    const pool = this.inventory.pool(request);
    if (this.options.explain?.(row)) {
      this.traces.set(row, explain(policy, request, pool?.ledger.situation(request, instant), instant));
    }
    if (pool === undefined) {
      this.refuse(row, { outcome: "UnknownPool" });
      return;
    }
    const { ledger, firstServer } = pool;
    const { decision, grant } = ledger.admit(policy, request, instant);
    this.tally.countDecision(decision);
    if (decision.outcome !== "Admitted") {
      this.refuse(row, causeOf(decision));
      return;
    }
    const server = firstServer + decision.serverIndex;
    this.tally.readServer(server, atMs);
    this.after(request.queueMs, Phase.due, {
      row,
      ledger,
      grant: grant as Grant,
      server,
      deferrals: 0,
      hasSlot: false,
    });
  }

  private dispatch(job: Job): void {
    const instant = this.setup.start + this.now;
    const offer = job.ledger.dispatch(job.grant, instant);
    if (offer.outcome === "NoCapacity") {
      this.tally.readServer(job.server, this.now);
      this.refuse(job.row, { outcome: "NoCapacity", cause: "outage" });
    } else if (offer.outcome === "Start") {
      job.hasSlot = true;
      this.after(offer.atMs - instant, Phase.due, job);
    } else if (job.deferrals++ < this.setup.maxRetries) {
      this.after(offer.atMs - instant + offer.retryAfterSeconds * 1000, Phase.due, job);
    } else {
      this.refuse(job.row, { outcome: "ThrottleDeferred", by: job.grant.throttle?.ruleId });
      this.after(offer.atMs - instant, Phase.release, job);
    }
  }

  private start(job: Job): void {
    const { row, ledger, grant, server } = job;
    ledger.start(grant);
    this.results.outcome[row] = OUTCOME_CODES.Admitted;
    this.results.detail[row] = server;
    this.results.startMs[row] = this.now;
    this.after(this.table.durationMs[row] as number, Phase.release, job);
  }

  private release({ ledger, grant, server }: Job): void {
    ledger.release(grant);
    this.tally.readServer(server, this.now);
  }

  private refuse(row: number, refusal: RefusalCause): void {
    const { outcome, cause = outcome, by } = refusal;
    this.results.outcome[row] = OUTCOME_CODES[outcome];
    this.results.detail[row] = this.refusals.codeOf(by === undefined ? cause : `${cause} ${by}`, refusal);
  }
}

function causeOf(refusal: Refusal): RefusalCause {
  const cause = refusal.outcome === "NoCapacity" ? refusal.cause : undefined;
  return { outcome: refusal.outcome, cause, by: refusal.decidedBy };
}
