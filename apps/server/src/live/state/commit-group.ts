import { type JobContext, type JobEvent, type JobReading, moveQueue } from "@usher/engine";
import { apply } from "./apply.ts";
import type { LiveEvent, StartDetails } from "./events.ts";
import { type HeldAdmission, isHeld, type LiveJob, type Use } from "./live-job.ts";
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

  use(admission: HeldAdmission): Use {
    return this.state.pool(admission.request).use(admission);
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
    const { job, admissions, schedulerJob } = this.state.jobs.byId.get(event.id as string) as LiveJob;
    const { requests, askedAt } = job.spec;
    switch (event.type) {
      case "called":
        return { ...event, requests, schedulerJob };
      case "left":
        return { ...event, requests };
      case "requeued":
        return { ...event, uses: admissions.filter(isHeld).map((admission) => this.use(admission)) };
      case "released":
        return { ...event, use: this.use(admissions[event.index] as HeldAdmission) };
      case "started": {
        const { holding, admittedAt } = this.use(admissions[event.index] as HeldAdmission);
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
