import {
  type Admitted,
  applyJobEvent,
  ask,
  DEFAULT_OVERTAKE_MS,
  dispatch,
  endJob,
  giveUpSeats,
  type Job,
  type JobContext,
  type JobEvent,
  type JobId,
  type JobSpec,
  JobState,
  moveQueue,
  type Policy,
  type PoolLine,
  QueueReader,
  type Refusal,
  release,
  type SeatRequest,
  start,
  type Trace,
  type Verdict,
} from "@usher/engine";
import { bookHolders } from "./held-seats.ts";
import { Agenda, Phase } from "./replay/agenda.ts";
import { refusalCause, waitingCause } from "./replay/causes.ts";
import { type OutsideListener, OutsideRequests } from "./replay/outside-requests.ts";
import { type IdleSeats, QueueWatch } from "./replay/queue-watch.ts";
import { Recorder } from "./replay/recorder.ts";
import { NumberedServers } from "./replay/servers.ts";
import { Stories, type Story } from "./replay/stories.ts";
import { TableJobs } from "./replay/table-jobs.ts";
import { arrivalOrder, isOutside, type RequestTable, seatRequestAt } from "./request-table.ts";
import type { RefusalCause, ResultTable } from "./result-table.ts";
import type { ServerEvent } from "./scenario.ts";
import type { Setup } from "./setup.ts";
import { Tally } from "./tally.ts";
import type { UsageLog } from "./usage-series.ts";

export type { IdleSeats } from "./replay/queue-watch.ts";
export type { Story, StoryStep } from "./replay/stories.ts";

export interface ReplayOptions {
  /** The rows to explain. */
  explain?: (row: number) => boolean;
  /** Keep each server's seats and each pool's queue over time, and find the seats that stood idle. */
  keepUsage?: boolean;
  /** Called every so often with the share of jobs that have been admitted or refused. It may throw to stop the replay. */
  onProgress?: (share: number) => void;
  /** Only these rows, in arrival order. A job's rows must all be there. */
  rows?: Uint32Array;
  /** Stop once this row's job has ended or been refused. Other rows' results are then incomplete. */
  untilRow?: number;
}

export interface Replayed {
  results: ResultTable;
  traces: Map<number, Trace>;
  stories: Map<number, Story>;
  /** By row: how often a throttle deferred it since it was last admitted. */
  deferrals: Uint16Array;
  tally: Tally;
  /** With `keepUsage`: jobs waiting, by pool in inventory order. */
  queues: UsageLog[] | undefined;
  /** With `keepUsage`. */
  idle: IdleSeats[] | undefined;
  /** The time of the last arrival, start, release or giving up. */
  endMs: number;
}

/** What an admitted request does next. */
const Step = { none: 0, dispatch: 1, start: 2, release: 3, giveUpSeats: 4 } as const;
type Step = (typeof Step)[keyof typeof Step];

const STEPS_BETWEEN_REPORTS = 256;
/** More than a week, so that every rule about days and times has had its turn. */
const PATIENCE_MS = 8 * 86_400_000;
const NO_REQUESTS: readonly SeatRequest[] = [];
const OUTAGE: RefusalCause = { outcome: "NoCapacity", cause: "outage" };

/** Plays the requests against the pools in virtual time. The same input always gives the same output. */
export function replay(table: RequestTable, setup: Setup, options: ReplayOptions = {}): Replayed {
  return new Replay(table, setup, options).run();
}

/** Plays the scheduler's part: it tells the engine's job state machine what happens when, and records its events. */
class Replay implements JobContext, OutsideListener {
  readonly state: JobState;
  readonly policy: Policy;
  readonly overtakeMs: number;
  now: number;
  /** `now`, from the start. */
  private atMs = 0;
  private endMs = 0;
  private readonly agenda = new Agenda();
  private readonly jobs: TableJobs;
  private readonly outside: OutsideRequests;
  private readonly servers: NumberedServers;
  private readonly recorder: Recorder;
  private readonly tally: Tally;
  private readonly stories: Stories | undefined;
  private readonly watch: QueueWatch | undefined;
  // By row. A job that returns to the queue leaves steps on the agenda, which no longer match these.
  private readonly steps: Uint8Array;
  private readonly stepTimes: Float64Array;
  private readonly deferrals: Uint16Array;
  /** Jobs that the move in progress has admitted. */
  private readonly called: number[] = [];

  constructor(
    private readonly table: RequestTable,
    private readonly setup: Setup,
    private readonly options: ReplayOptions,
  ) {
    this.state = new JobState(setup.pools);
    bookHolders(this.state, setup.held ?? [], setup.start);
    this.policy = setup.policy;
    this.overtakeMs = setup.overtakeMs ?? DEFAULT_OVERTAKE_MS;
    this.now = setup.start;
    this.jobs = new TableJobs(table);
    this.outside = new OutsideRequests(table, this.state, this);
    this.servers = new NumberedServers(
      this.state,
      setup.pools.map((pool) => this.state.pool(pool)),
    );
    this.recorder = new Recorder(table.count, this.jobs, this.servers, setup.waiting ?? false);
    this.tally = new Tally(this.servers.all, options.keepUsage ?? false);
    this.stories = options.explain && new Stories(this.jobs, options.explain);
    this.watch = options.keepUsage ? new QueueWatch(setup.pools.length) : undefined;
    this.steps = new Uint8Array(table.count);
    this.stepTimes = new Float64Array(table.count);
    this.deferrals = new Uint16Array(table.count);
    for (const [index, { atMs }] of setup.events.entries()) this.agenda.add(atMs, Phase.event, index);
  }

  run(): Replayed {
    const { agenda, table, options, state, outside } = this;
    const rows = options.rows ?? arrivalOrder(table);
    const lastJob = options.untilRow === undefined ? -1 : this.jobs.jobAt(options.untilRow);
    let hasLastJobAsked = false;
    let arrived = 0;
    let quietSince = 0;
    for (let count = 1; !hasLastJobAsked || state.jobs.has(lastJob) || outside.has(lastJob); count++) {
      while (agenda.nextTime < Infinity && this.isStale()) agenda.take();
      const row = rows[arrived];
      const arrival = row === undefined ? Infinity : (table.atMs[row] as number);
      const checkout = outside.isDue ? this.atMs : row !== undefined && isOutside(table, row) ? arrival : Infinity;
      const step = agenda.nextTime;
      const move = Math.max(this.atMs, state.queue.nextMoveAt - this.setup.start);
      if (Math.min(step, arrival, checkout) === Infinity && move > Math.max(quietSince, this.endMs) + PATIENCE_MS)
        break;

      // Within one instant: releases, giving up, events, outside requests, the move, what is due, new jobs.
      const rival = Math.min(checkout, move);
      if (step <= arrival && (step < rival || (step === rival && agenda.nextPhase !== Phase.due))) {
        quietSince = step;
        this.takeStep();
      } else if (outside.isDue) outside.serveWaiting();
      else if (move <= arrival && move < checkout) this.move(move);
      else {
        this.arrive(row as number, arrival);
        arrived++;
        hasLastJobAsked ||= row === lastJob;
      }
      if (count % STEPS_BETWEEN_REPORTS === 0)
        options.onProgress?.(Math.max(0, arrived - state.queue.size) / rows.length);
    }
    this.look();
    const idle = this.watch?.idleThrough(this.endMs);
    this.turnAway(Math.max(quietSince, this.endMs) + PATIENCE_MS);
    const { traces = new Map(), byRow: stories = new Map() } = this.stories ?? {};
    const { results } = this.recorder;
    const { deferrals, tally, endMs } = this;
    return { results, traces, stories, deferrals, tally, queues: this.watch?.lengths, idle, endMs };
  }

  keepsSituation(id: JobId): boolean {
    return this.stories !== undefined && this.stories.rowsWanted(id as number).length > 0;
  }

  emit(event: JobEvent): void {
    const { state, watch } = this;
    this.stories?.tell(this, event, this.atMs);
    const isWatched = watch !== undefined || this.outside.anyWaits;
    const spec = isWatched ? ("job" in event ? event.job : state.job(event.id)?.spec) : undefined;
    applyJobEvent(state, event, this.now);
    for (const request of spec?.requests ?? NO_REQUESTS) this.noteChange(state.pool(request));
    if (event.type === "called") {
      this.recordAdmission((state.job(event.id) as Job).spec, event.verdicts);
      this.called.push(event.id as number);
    } else if (event.type === "released") this.readServer(this.jobs.row(event.id as number, event.index));
  }

  tookSeats(row: number, pool: PoolLine, serverIndex: number): void {
    const { atMs, table } = this;
    const server = this.recorder.admitted(row, pool.number, serverIndex, atMs - (table.atMs[row] as number));
    this.tally.readServer(server, atMs);
    this.watch?.noteChange(pool);
    this.recorder.results.startMs[row] = atMs;
    this.stories?.tellOutside(row, { atMs, step: "admitted", server: this.recorder.results.servers[server] as string });
    this.after(table.durationMs[row] as number, row, Step.release);
  }

  private noteChange(pool: PoolLine): void {
    this.watch?.noteChange(pool);
    this.outside.noteChange(pool);
  }

  private advance(atMs: number): void {
    if (atMs === this.atMs) return;
    this.look();
    this.atMs = atMs;
    this.now = this.setup.start + atMs;
  }

  private look(): void {
    this.watch?.look(this, this.atMs);
    this.stories?.look(this, this.atMs);
  }

  private isStale(): boolean {
    const { nextPhase, nextIndex, nextTime } = this.agenda;
    if (nextPhase === Phase.event) return false;
    if (nextPhase === Phase.giveUp)
      return this.state.job(nextIndex)?.holdsSeats !== false && !this.outside.isWaiting(nextIndex);
    return this.steps[nextIndex] === Step.none || this.stepTimes[nextIndex] !== nextTime;
  }

  private takeStep(): void {
    const { nextTime, nextPhase } = this.agenda;
    const index = this.agenda.take();
    this.advance(nextTime);
    if (nextPhase === Phase.event) {
      for (const pool of this.servers.apply(this.setup.events[index] as ServerEvent)) this.outside.noteChange(pool);
      if (this.watch) for (const pool of this.state.queue.pools) this.watch.noteChange(pool);
      return;
    }
    this.endMs = nextTime;
    if (nextPhase === Phase.giveUp) this.leave(index, "gaveUp", new QueueReader(this));
    else this.act(index, this.steps[index] as Step);
  }

  private arrive(row: number, atMs: number): void {
    if (this.jobs.jobAt(row) !== row) return;
    this.advance(atMs);
    this.endMs = atMs;
    if (isOutside(this.table, row)) this.checkOut(row);
    else this.ask(row);
  }

  private checkOut(row: number): void {
    const { atMs, stories } = this;
    const { waiting = false } = this.setup;
    stories?.tellOutside(row, { atMs, step: "asked" });
    const refusal = this.outside.arrive(row, waiting);
    if (refusal === undefined) return;
    if (this.outside.isWaiting(row)) {
      const { vendor, feature } = seatRequestAt(this.table, row);
      stories?.tellOutside(row, { atMs, step: "waiting", refusal, pool: { vendor, feature } });
      this.wait(row, refusal);
    } else {
      stories?.tellOutside(row, { atMs, step: "refused", refusal });
      this.recorder.refused(row, refusal, 0);
    }
  }

  private ask(job: number): void {
    const { type, job: spec, verdicts } = ask(this, this.jobs.spec(job, this.setup.start, this.setup.waiting ?? false));
    if (type === "admitted") {
      for (const { decision } of verdicts) this.tally.countDecision(decision);
      this.recordAdmission(spec, verdicts);
      this.goOn(job);
      return;
    }
    const refusal = (verdicts[verdicts.length - 1] as Verdict).decision as Refusal;
    this.tally.countDecision(refusal);
    if (type === "queued") this.wait(job, refusalCause(refusal));
    else this.recorder.refused(job, refusalCause(refusal), 0);
  }

  private move(atMs: number): void {
    this.advance(atMs);
    moveQueue(this);
    const { called } = this;
    if (called.length === 0) return;
    this.endMs = atMs;
    for (const job of called) this.goOn(job);
    called.length = 0;
  }

  private recordAdmission({ id, requests }: JobSpec, verdicts: readonly Verdict[]): void {
    const waitedMs = this.atMs - (this.table.atMs[id as number] as number);
    for (const { index, decision } of verdicts) {
      const pool = this.state.pool(requests[index] as SeatRequest);
      const row = this.jobs.row(id as number, index);
      const server = this.recorder.admitted(row, pool.number, (decision as Admitted).serverIndex, waitedMs);
      this.tally.readServer(server, this.atMs);
    }
  }

  private readServer(row: number): void {
    this.tally.readServer(this.recorder.results.detail[row] as number, this.atMs);
  }

  /** Sends an admitted job's requests to dispatch, unless one of them costs the job its seats. */
  private goOn(job: number): void {
    const size = this.jobs.size(job);
    for (let index = 0; index < size && (index === 0 || this.state.job(job)?.holdsSeats); index++) {
      const row = this.jobs.row(job, index);
      this.deferrals[row] = 0;
      this.after(this.table.queueMs[row] as number, row, Step.dispatch);
    }
  }

  /** A step with no wait happens at once, before anything else of this instant. */
  private after(waitMs: number, row: number, step: Step): void {
    if (waitMs <= 0) this.act(row, step);
    else if (waitMs < Infinity) {
      this.steps[row] = step;
      this.stepTimes[row] = this.atMs + waitMs;
      this.agenda.add(this.atMs + waitMs, step >= Step.release ? Phase.release : Phase.due, row);
    }
  }

  private act(row: number, step: Step): void {
    const job = this.jobs.jobAt(row);
    const index = this.jobs.indexAt(row);
    this.steps[row] = Step.none;
    if (isOutside(this.table, row)) {
      this.noteChange(this.outside.release(row));
      this.readServer(row);
      this.stories?.tellOutside(row, { atMs: this.atMs, step: "ended" });
    } else if (step === Step.release) release(this, job, index, "ended");
    else if (step === Step.dispatch) this.dispatch(job, index, row);
    else if (step === Step.start) {
      start(this, job, index);
      this.recorder.results.startMs[row] = this.atMs;
      this.after(this.table.durationMs[row] as number, row, Step.release);
    } else {
      const by = this.state.job(job)?.grants[index]?.throttle?.ruleId;
      giveUpSeats(this, job, "throttled");
      this.loseSeats(
        job,
        this.setup.waiting ? { outcome: "NoCapacity", cause: "wait", by } : { outcome: "ThrottleDeferred", by },
      );
    }
  }

  private dispatch(job: number, index: number, row: number): void {
    const offer = dispatch(this, job, index);
    if (offer.outcome === "NoCapacity") this.loseSeats(job, OUTAGE);
    else if (offer.outcome === "Start") this.after(offer.atMs - this.now, row, Step.start);
    else {
      const holdMs = offer.atMs - this.now;
      const retryMs = holdMs + offer.retryAfterSeconds * 1000;
      if ((this.deferrals[row] as number)++ < this.setup.maxRetries) this.after(retryMs, row, Step.dispatch);
      // With no hold and no retry, a waiting job would be admitted and deferred again within this instant, for ever.
      else
        this.after(
          this.setup.waiting && holdMs + this.setup.maxRetries === 0 ? retryMs : holdMs,
          row,
          Step.giveUpSeats,
        );
    }
  }

  /** The job has given up all its seats, and is refused or back in the queue. */
  private loseSeats(job: number, refusal: RefusalCause): void {
    for (let index = this.jobs.size(job) - 1; index >= 0; index--) {
      this.steps[this.jobs.row(job, index)] = Step.none;
      this.readServer(this.jobs.row(job, index));
    }
    if (this.setup.waiting) this.wait(job, refusal);
    else this.recorder.refused(job, refusal, 0);
  }

  private wait(job: number, refusal: RefusalCause): void {
    this.recorder.queued(job, refusal);
    const leavesAt = (this.table.atMs[job] as number) + (this.table.giveUpMs[job] as number);
    if (leavesAt <= this.atMs) this.leave(job, "gaveUp", undefined);
    else if (leavesAt < Infinity) this.agenda.add(leavesAt, Phase.giveUp, job);
  }

  private leave(job: number, cause: "gaveUp" | "neverServed", reader: QueueReader | undefined): void {
    const waiting = this.state.job(job);
    const refusal = waiting && reader?.obstacle(waiting)?.refusal;
    this.recorder.refused(job, refusal && waitingCause(refusal), this.atMs - (this.table.atMs[job] as number));
    if (waiting !== undefined) endJob(this, job, cause);
    else {
      this.outside.leave(job);
      this.stories?.tellOutside(job, { atMs: this.atMs, step: cause });
    }
  }

  /** From the back, so that each job still meets those that were in its way. */
  private turnAway(atMs: number): void {
    this.atMs = atMs;
    for (const row of this.outside.waitingRows()) this.leave(row, "neverServed", undefined);
    if (this.state.queue.size === 0) return;
    const reader = new QueueReader(this);
    for (const { spec } of reader.jobs().reverse()) this.leave(spec.id as number, "neverServed", reader);
  }
}
