import {
  type Admitted,
  type Job,
  type JobContext,
  type JobEvent,
  type JobReading,
  moveQueue,
  type SeatRequest,
  type Verdict,
} from "@usher/engine";
import { apply } from "./apply.ts";
import { type Caller, grantsOf, type JobGrant } from "./caller.ts";
import type { LiveEvent, StartDetails, Use } from "./events.ts";
import type { InForce, LiveState } from "./live-state.ts";

/** The live state under one revision, at one instant. */
export class Moment {
  /** For the engine's questions. */
  readonly reading: JobReading;

  constructor(
    readonly state: LiveState,
    readonly inForce: InForce,
    readonly now: number,
    overtakeMs: number,
  ) {
    state.bringTo(inForce, now);
    this.reading = { state: state.engine, policy: inForce.policy, now, overtakeMs };
  }

  use(grant: JobGrant): Use {
    const { request, admittedAt, startedAt, data } = grant;
    const { vendor, feature, user, project, seats } = request;
    const holding = { vendor, feature, user, project, seats, server: this.state.addressOf(grant) };
    return { holding, admittedAt, startedAt, neverCheckedOut: data.everCheckedOut === false };
  }

  /** What a seat-hour costs where each of these verdicts admits its request. */
  prices(requests: readonly SeatRequest[], verdicts: readonly Verdict[]): number[] {
    return verdicts.map(({ index, decision }) => {
      const { servers } = this.state.engine.pool(requests[index] as SeatRequest).ledger;
      return servers[(decision as Admitted).serverIndex]?.costPerSeatHour ?? 0;
    });
  }
}

/** The operations that will be committed together, which share one moment. */
export class CommitGroup extends Moment {
  readonly events: LiveEvent[] = [];
  /** For the engine's commands. */
  readonly context: JobContext = {
    ...this.reading,
    keepsSituation: () => true,
    emit: (event) => this.emit(this.complete(event)),
  };

  emit(event: LiveEvent): void {
    this.events.push(event);
    apply(this.state, event, this.now);
  }

  /** Adds to the engine's event what reports will need to read it alone. */
  complete(event: JobEvent, start: StartDetails = { askedAt: this.now }): LiveEvent {
    if (!("id" in event)) return event;
    const job = this.state.engine.job(event.id) as Job<Caller>;
    const { requests, askedAt } = job.spec;
    switch (event.type) {
      case "called":
        return {
          ...event,
          requests,
          schedulerJob: job.data.schedulerJob,
          prices: this.prices(requests, event.verdicts),
        };
      case "left":
        return { ...event, requests };
      case "requeued":
        return { ...event, uses: grantsOf(job).map((grant) => this.use(grant)) };
      case "released":
        return { ...event, use: this.use(job.grants[event.index] as JobGrant) };
      case "started": {
        const { holding, admittedAt } = this.use(job.grants[event.index] as JobGrant);
        return { ...event, ...start, holding, waitedMs: Math.max(0, admittedAt - askedAt) };
      }
      default:
        return event;
    }
  }

  /** Admits the waiting jobs that can be. It is free when nothing is due. */
  moveQueue(): void {
    moveQueue(this.context);
  }
}

/** Reads the state and changes it through `emit` alone. Its result must not share objects that will change. */
export type Operation<Result> = (group: CommitGroup) => Result;
