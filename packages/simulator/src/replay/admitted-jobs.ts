import { dispatch, type Grant, giveUpSeats, type Job, type JobContext, release, start } from "@usher/engine";
import type { RefusalCause } from "../result-table.ts";
import { type Agenda, Phase } from "./agenda.ts";
import type { Stage } from "./stage.ts";

/** The replay that the jobs run in. */
export interface JobRunner extends JobContext {
  /** `now`, from the replay's start. */
  readonly atMs: number;
  gaveBack(grant: Grant): void;
  /** The job has given up all its seats, and is refused or back in the queue. */
  lostSeats(job: number, refusal: RefusalCause): void;
}

/** What an admitted request does next. */
const Step = { none: 0, dispatch: 1, start: 2, release: 3, giveUpSeats: 4 } as const;
type Step = (typeof Step)[keyof typeof Step];

const OUTAGE: RefusalCause = { outcome: "NoCapacity", cause: "outage" };

/** Takes each request of an admitted job through dispatch and start to its release, as a scheduler would. */
export class AdmittedJobs {
  constructor(
    private readonly runner: JobRunner,
    private readonly stage: Stage,
    private readonly agenda: Agenda,
  ) {}

  /** Sends the job's requests to dispatch, unless one of them costs the job its seats. */
  launch(job: number): void {
    const { jobs, table, deferrals } = this.stage;
    const size = jobs.size(job);
    for (let index = 0; index < size && (index === 0 || this.runner.state.job(job)?.holdsSeats); index++) {
      const row = jobs.row(job, index);
      deferrals[row] = 0;
      if (!this.putOff(table.queueMs[row] as number, row, Step.dispatch)) this.dispatch(job, index, row);
    }
  }

  /** For a request that was running at a checkpoint. */
  resume(row: number, startMs: number): void {
    this.schedule(startMs + (this.stage.table.durationMs[row] as number), row, Step.release);
  }

  /** Whether a step that was put on the agenda for this time still stands. */
  isDue(row: number, atMs: number): boolean {
    return this.stage.steps[row] !== Step.none && this.stage.stepTimes[row] === atMs;
  }

  takeStep(row: number): void {
    const { steps, jobs } = this.stage;
    const step = steps[row];
    steps[row] = Step.none;
    const job = jobs.jobAt(row);
    const index = jobs.indexAt(row);
    if (step === Step.release) this.release(job, index);
    else if (step === Step.dispatch) this.dispatch(job, index, row);
    else if (step === Step.start) this.start(job, index, row);
    else this.giveUp(job, index);
  }

  private dispatch(job: number, index: number, row: number): void {
    const { runner, stage } = this;
    const { maxRetries, waiting = false } = stage.setup;
    const { grants } = runner.state.job(job) as Job;
    const held = grants.length === 1 ? [grants[0]] : [...grants];
    // With no hold and no retry, a waiting job would be admitted and deferred again within this instant, for ever.
    const waitsForSlot = waiting && maxRetries === 0 && grants[index]?.throttle?.maxHoldSeconds === 0;
    const offer = dispatch(runner, job, index, waitsForSlot);
    if (offer.outcome === "NoCapacity") this.loseSeats(job, held, OUTAGE);
    else if (offer.outcome === "Start") {
      if (!this.putOff(offer.atMs - runner.now, row, Step.start)) this.start(job, index, row);
    } else if ((stage.deferrals[row] as number)++ < maxRetries)
      this.schedule(runner.atMs + (offer.atMs - runner.now + offer.retryAfterSeconds * 1000), row, Step.dispatch);
    else if (!this.putOff(offer.atMs - runner.now, row, Step.giveUpSeats)) this.giveUp(job, index);
  }

  private start(job: number, index: number, row: number): void {
    const { runner, stage } = this;
    start(runner, job, index);
    stage.recorder.results.startMs[row] = runner.atMs;
    if (!this.putOff(stage.table.durationMs[row] as number, row, Step.release)) this.release(job, index);
  }

  private release(job: number, index: number): void {
    const grant = (this.runner.state.job(job) as Job).grants[index] as Grant;
    release(this.runner, job, index, "ended");
    this.runner.gaveBack(grant);
  }

  private giveUp(job: number, index: number): void {
    const held = [...(this.runner.state.job(job) as Job).grants];
    const by = held[index]?.throttle?.ruleId;
    giveUpSeats(this.runner, job, "throttled");
    const { waiting } = this.stage.setup;
    this.loseSeats(
      job,
      held,
      waiting ? { outcome: "NoCapacity", cause: "wait", by } : { outcome: "ThrottleDeferred", by },
    );
  }

  private loseSeats(job: number, held: Job["grants"], refusal: RefusalCause): void {
    for (const [index, grant] of held.entries()) {
      this.stage.steps[this.stage.jobs.row(job, index)] = Step.none;
      if (grant !== undefined) this.runner.gaveBack(grant);
    }
    this.runner.lostSeats(job, refusal);
  }

  /** False for a step with no wait, which the caller takes at once, before anything else of this instant. */
  private putOff(waitMs: number, row: number, step: Step): boolean {
    if (waitMs > 0) this.schedule(this.runner.atMs + waitMs, row, step);
    return waitMs > 0;
  }

  private schedule(atMs: number, row: number, step: Step): void {
    if (atMs === Infinity) return;
    this.stage.steps[row] = step;
    this.stage.stepTimes[row] = atMs;
    this.agenda.add(atMs, step >= Step.release ? Phase.release : Phase.due, row);
  }
}
