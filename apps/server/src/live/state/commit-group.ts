import {
  type Admitted,
  type Job,
  type JobContext,
  type JobEvent,
  type JobReading,
  moveQueue,
  type PoolName,
  type SeatRequest,
  type Verdict,
} from "@usher/engine";
import { apply } from "./apply.ts";
import { type Caller, grantsOf, type JobGrant } from "./caller.ts";
import type { LiveEvent } from "./events.ts";
import type { InForce, LiveState } from "./live-state.ts";

/** The live state under one revision, at one instant. */
export class LiveView {
  /** For the engine's questions. */
  readonly reading: JobReading;

  constructor(
    readonly state: LiveState,
    readonly inForce: InForce,
    readonly now: number,
    overtakeMs: number,
  ) {
    state.advanceTo(inForce, now);
    this.reading = { state: state.engine, policy: inForce.policy, now, overtakeMs };
  }
}

/** The operations that will be committed together, which share one view. */
export class CommitGroup extends LiveView {
  readonly events: LiveEvent[] = [];
  /** The grants that it has started and given back, for the metrics and the log. */
  readonly started: JobGrant[] = [];
  readonly released: { grant: JobGrant; cause: string }[] = [];
  /** For the engine's commands. */
  readonly context: JobContext = {
    ...this.reading,
    keepsSituation: () => true,
    emit: (event) => this.emit(this.withPrices(event)),
  };

  emit(event: LiveEvent): void {
    if (event.type === "started" || event.type === "released" || event.type === "requeued") {
      const job = this.state.engine.job(event.id) as Job<Caller>;
      for (const grant of event.type === "requeued" ? grantsOf(job) : [job.grants[event.index] as JobGrant]) {
        if (event.type === "started") this.started.push(grant);
        else this.released.push({ grant, cause: event.cause });
      }
    }
    this.events.push(event);
    apply(this.state, event, this.now);
  }

  /** What a seat-hour costs where each of these verdicts admits its request. The journal is read without the inventory. */
  prices(requests: readonly SeatRequest[], verdicts: readonly Verdict[]): number[] {
    const prices: number[] = [];
    for (const { index, decision } of verdicts) {
      const request = requests[index] as SeatRequest;
      const { serverIndex, drawn } = decision as Admitted;
      prices.push(this.priceAt(request, serverIndex));
      if (drawn !== undefined)
        for (const part of drawn) prices.push(this.priceAt({ ...request, feature: part.feature }, part.serverIndex));
    }
    return prices;
  }

  /** Admits the waiting jobs that can be. It is free when nothing is due. */
  moveQueue(): void {
    moveQueue(this.context);
  }

  private priceAt(pool: PoolName, serverIndex: number): number {
    return this.state.engine.pool(pool).ledger.servers[serverIndex]?.costPerSeatHour ?? 0;
  }

  private withPrices(event: JobEvent): LiveEvent {
    if (event.type !== "called") return event;
    const { spec } = this.state.engine.job(event.id) as Job;
    return { ...event, prices: this.prices(spec.requests, event.verdicts) };
  }
}

/** Reads the state and changes it through `emit` alone. Its result must not share objects that will change. */
export type Operation<Result> = (group: CommitGroup) => Result;
