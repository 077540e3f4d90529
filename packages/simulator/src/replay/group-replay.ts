import {
  amend,
  applyJobEvent,
  ask,
  DAY_MS,
  DEFAULT_OVERTAKE_MS,
  endJob,
  type Grant,
  type Job,
  type JobEvent,
  type JobId,
  JobState,
  moveQueue,
  type Policy,
  type Pool,
  type PoolState,
  QueueReader,
  type Refusal,
  type SeatRequest,
  Spending,
  type Verdict,
} from "@usher/engine";
import { bookHolders } from "../held-seats.ts";
import { isOutside, type RequestTable, seatRequestAt } from "../request-table.ts";
import type { RefusalCause } from "../result-table.ts";
import type { ServerEvent } from "../scenario.ts";
import type { Setup } from "../setup.ts";
import { Tally } from "../tally.ts";
import { AdmittedJobs, type JobRunner } from "./admitted-jobs.ts";
import { Agenda, Phase } from "./agenda.ts";
import { refusalCause, waitingCause } from "./causes.ts";
import { type Checkpoint, type Checkpointed, restoreCheckpoint } from "./checkpoint.ts";
import { type OutsideListener, OutsideRequests } from "./outside-requests.ts";
import type { PoolGroup } from "./pool-groups.ts";
import { QueueWatch } from "./queue-watch.ts";
import type { Recorder } from "./recorder.ts";
import { GroupServers } from "./servers.ts";
import type { Stage } from "./stage.ts";
import type { Stories } from "./stories.ts";
import type { TableJobs } from "./table-jobs.ts";

const STEPS_BETWEEN_REPORTS = 256;
/** More than a week, so that every rule about days and times has had its turn. */
const PATIENCE_MS = 8 * DAY_MS;

/** Plays the scheduler's part for one group of pools: it tells the engine what happens when, and records its events. */
export class GroupReplay implements Checkpointed, JobRunner, OutsideListener {
  readonly table: RequestTable;
  readonly jobs: TableJobs;
  readonly recorder: Recorder;
  readonly state: JobState;
  readonly policy: Policy;
  readonly overtakeMs: number;
  readonly start: number;
  readonly pools: readonly PoolState[];
  readonly outside: OutsideRequests;
  readonly servers: GroupServers;
  readonly tally: Tally;
  readonly watch: QueueWatch | undefined;
  now: number;
  /** The time of the last arrival, start, release or giving up. */
  endMs = 0;
  atMs = 0;
  private arrived = 0;
  private readonly agenda = new Agenda();
  private readonly admitted: AdmittedJobs;
  private readonly setup: Setup;
  private readonly stories: Stories | undefined;
  /** Jobs that the move in progress has admitted. */
  private readonly called: number[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly group: PoolGroup,
    from?: Checkpoint,
  ) {
    const { table, setup, recorder } = stage;
    this.table = table;
    this.jobs = stage.jobs;
    this.recorder = recorder;
    this.setup = setup;
    this.stories = stage.stories;
    this.policy = setup.policy;
    this.overtakeMs = setup.overtakeMs ?? DEFAULT_OVERTAKE_MS;
    this.start = setup.start;
    this.now = setup.start;

    const inventory = group.pools.map((position) => setup.pools[position] as Pool);
    const { timeZone, spendingFacts } = this.policy;
    const spending = spendingFacts.size > 0 ? new Spending(timeZone, spendingFacts) : undefined;
    spending?.add(setup.spent ?? [], setup.start);
    const state = new JobState(inventory, spending);
    this.state = state;
    this.pools = inventory.map((pool) => state.pool(pool));
    if (group.arrivals.length > 0) for (const { ledger } of this.pools) ledger.held.countUnder(this.policy);
    bookHolders(state, setup.held?.filter(({ request }) => state.listedPool(request)) ?? [], setup.start);
    const firstServers = group.pools.map((position) => recorder.firstServers[position] as number);
    this.servers = new GroupServers(state, this.pools, firstServers);
    this.outside = new OutsideRequests(table, state, this);
    this.admitted = new AdmittedJobs(this, stage, this.agenda);
    this.tally = new Tally(this.servers.all, stage.keepUsage);
    this.watch = stage.keepUsage ? new QueueWatch(inventory.length) : undefined;
    for (const [index, { atMs }] of setup.events.entries()) this.agenda.add(atMs, Phase.event, index);
    if (from !== undefined) this.resume(from);
  }

  /** Plays all that comes before the arrival at this position. Says whether a job is next, with nothing else due. */
  playUntil(arrival: number): boolean {
    const row = this.group.arrivals[arrival] as number;
    this.play(arrival);
    this.advance(this.table.atMs[row] as number);
    return !isOutside(this.table, row);
  }

  /** Plays to the end, or until this job has come and gone. */
  finish(lastJob?: number): void {
    const lastArrival = lastJob === undefined ? Infinity : this.group.arrivals.indexOf(lastJob);
    const isGone = (job: number): boolean => !this.state.jobs.has(job) && !this.outside.has(job);
    this.play(Infinity, lastJob === undefined ? undefined : () => this.arrived > lastArrival && isGone(lastJob));
    this.look();
    this.turnAway();
  }

  keepsSituation(id: JobId): boolean {
    return this.stories !== undefined && this.stories.rowsWanted(id as number).length > 0;
  }

  emit(event: JobEvent): void {
    const { state } = this;
    this.stories?.tell(this, event, this.atMs);
    const isWatched =
      this.watch !== undefined && (state.queue.size > 0 || event.type === "queued" || event.type === "requeued");
    const spec =
      isWatched || this.outside.anyWaits ? ("job" in event ? event.job : state.job(event.id)?.spec) : undefined;
    applyJobEvent(state, event, this.now);
    if (spec !== undefined) this.noteChanges(spec.requests);
    if (event.type !== "called") return;
    this.recordAdmission(event.id as number);
    this.called.push(event.id as number);
  }

  tookSeats(row: number, grant: Grant): void {
    const { atMs, table, recorder } = this;
    this.recordSeats(row, grant, row);
    this.watch?.noteChange(this.state.pool(grant.request));
    recorder.results.startMs[row] = atMs;
    this.stories?.tellOutside(row, { atMs, step: "admitted", server: grant.server });
    const durationMs = table.durationMs[row] as number;
    if (durationMs > 0) this.expectCheckIn(row, atMs);
    else this.checkIn(row);
  }

  gaveBack(grant: Grant): void {
    if (this.stage.keepUsage) this.readServers(grant);
  }

  lostSeats(job: number, refusal: RefusalCause): void {
    if (this.setup.waiting) this.wait(job, refusal);
    else this.recorder.refused(job, refusal, 0);
  }

  private resume(checkpoint: Checkpoint): void {
    const { table, agenda } = this;
    const { arrived, atMs, running, waiting } = checkpoint;
    this.arrived = arrived;
    while (agenda.nextTime <= atMs) this.servers.apply(this.setup.events[agenda.take()] as ServerEvent);
    this.advance(atMs);
    restoreCheckpoint(this, checkpoint);
    for (let at = 0; at < running.length; at += 3) {
      const [row, startMs] = [running[at] as number, running[at + 2] as number];
      if (isOutside(table, row)) this.expectCheckIn(row, startMs);
      else this.admitted.resume(row, startMs);
    }
    for (let at = 0; at < waiting.length; at += 2) this.expectLeaving(waiting[at] as number);
  }

  private play(stopBefore: number, isDone?: () => boolean): void {
    const { agenda, table, state, outside } = this;
    const { arrivals } = this.group;
    let settled = this.arrived - state.queue.size;
    for (let count = 1; !isDone?.(); count++) {
      while (agenda.nextTime < Infinity && this.isStale()) agenda.take();
      const row = this.arrived < arrivals.length ? (arrivals[this.arrived] as number) : -1;
      const arrival = row < 0 ? Infinity : (table.atMs[row] as number);
      const checkout = outside.isDue ? this.atMs : row >= 0 && isOutside(table, row) ? arrival : Infinity;
      const step = agenda.nextTime;
      const move = Math.max(this.atMs, state.queue.nextMoveAt - this.start);
      if (step === Infinity && row < 0 && checkout === Infinity && move > this.outOfPatienceAt) break;

      // Within one instant: releases, giving up, events, outside requests, the move, what is due, new jobs.
      const rival = Math.min(checkout, move);
      if (step <= arrival && (step < rival || (step === rival && agenda.nextPhase !== Phase.due))) this.takeStep();
      else if (outside.isDue) outside.serveWaiting();
      else if (move <= arrival && move < checkout) this.move(move);
      else if (this.arrived === stopBefore) break;
      else this.arrive(row, arrival);

      if (count % STEPS_BETWEEN_REPORTS !== 0) continue;
      this.stage.advance(this.arrived - state.queue.size - settled);
      settled = this.arrived - state.queue.size;
    }
    this.stage.advance(this.arrived - state.queue.size - settled);
  }

  private get outOfPatienceAt(): number {
    return Math.max(this.stage.spanMs, this.endMs) + PATIENCE_MS;
  }

  private noteChanges(requests: readonly SeatRequest[]): void {
    for (const request of requests) {
      const pool = this.state.pool(request);
      this.noteChange(pool);
      for (const drawn of pool.ledger.drawnBy(request)) this.noteChange(this.state.pool(drawn));
    }
  }

  private noteChange(pool: PoolState): void {
    this.watch?.noteChange(pool);
    this.outside.noteChange(pool);
  }

  private advance(atMs: number): void {
    if (atMs === this.atMs) return;
    this.look();
    this.atMs = atMs;
    this.now = this.start + atMs;
  }

  private look(): void {
    this.watch?.look(this, this.atMs);
    this.stories?.look(this, this.atMs);
  }

  private isStale(): boolean {
    const { nextPhase, nextIndex, nextTime } = this.agenda;
    if (nextPhase === Phase.release || nextPhase === Phase.due)
      return !this.admitted.isDue(nextIndex, nextTime) && !isOutside(this.table, nextIndex);
    if (nextPhase === Phase.event) return false;
    return this.state.job(nextIndex)?.holdsSeats !== false && !this.outside.isWaiting(nextIndex);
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
    else if (nextPhase === Phase.amendment) this.amend(index);
    else if (isOutside(this.table, index)) this.checkIn(index);
    else this.admitted.takeStep(index);
  }

  private amend(job: number): void {
    const askedMs = this.table.atMs[job] as number;
    const latest = this.table.amendments?.get(job)?.findLast(({ afterMs }) => askedMs + afterMs <= this.atMs);
    amend(this, job, latest?.priority ?? 0, latest?.timeLimitMs);
  }

  private arrive(row: number, atMs: number): void {
    this.advance(atMs);
    this.endMs = atMs;
    this.arrived++;
    this.recorder.waitsFor(row, -1);
    if (isOutside(this.table, row)) this.checkOut(row);
    else this.ask(row);
  }

  private checkOut(row: number): void {
    const { atMs, stories } = this;
    stories?.tellOutside(row, { atMs, step: "asked" });
    const refusal = this.outside.arrive(row, this.setup.waiting ?? false);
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

  private expectCheckIn(row: number, startMs: number): void {
    const endMs = startMs + (this.table.durationMs[row] as number);
    if (endMs < Infinity) this.agenda.add(endMs, Phase.release, row);
  }

  private checkIn(row: number): void {
    const grant = this.outside.release(row);
    this.noteChange(this.state.pool(grant.request));
    this.gaveBack(grant);
    this.stories?.tellOutside(row, { atMs: this.atMs, step: "ended" });
  }

  private ask(job: number): void {
    const { type, verdicts } = ask(this, this.jobs.spec(job, this.start, this.setup.waiting ?? false));
    if (type === "admitted") {
      if (this.stage.countHits) for (const { decision } of verdicts) this.tally.countDecision(decision);
      this.recordAdmission(job);
      this.admitted.launch(job);
      return;
    }
    const refusal = (verdicts[verdicts.length - 1] as Verdict).decision as Refusal;
    if (this.stage.countHits) this.tally.countDecision(refusal);
    if (type === "refused") {
      this.recorder.refused(job, refusalCause(refusal), 0);
      return;
    }
    this.wait(job, refusalCause(refusal));
    const amendments = this.table.amendments?.get(job);
    if (amendments) for (const { afterMs } of amendments) this.agenda.add(this.atMs + afterMs, Phase.amendment, job);
  }

  private move(atMs: number): void {
    this.advance(atMs);
    moveQueue(this);
    const { called } = this;
    if (called.length === 0) return;
    this.endMs = atMs;
    for (const job of called) this.admitted.launch(job);
    // Setting the length would be a call into the runtime.
    while (called.length > 0) called.pop();
  }

  private recordAdmission(job: number): void {
    const { grants } = this.state.job(job) as Job;
    for (let index = 0; index < grants.length; index++)
      this.recordSeats(this.jobs.row(job, index), grants[index] as Grant, job);
  }

  /** `firstRow` is that of its job. */
  private recordSeats(row: number, grant: Grant, firstRow: number): void {
    const position = this.servers.positions[this.servers.numberOf(grant)] as number;
    this.recorder.admitted(row, position, this.atMs - (this.table.atMs[firstRow] as number));
    this.readServers(grant);
  }

  private readServers(grant: Grant): void {
    this.tally.readServer(this.servers.numberOf(grant), this.atMs);
    for (const part of grant.drawn) this.readServers(part);
  }

  private wait(job: number, refusal: RefusalCause): void {
    this.recorder.queued(job, refusal);
    this.expectLeaving(job);
  }

  private expectLeaving(job: number): void {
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
  private turnAway(): void {
    this.atMs = this.outOfPatienceAt;
    this.now = this.start + this.atMs;
    for (const row of this.outside.waitingRows()) this.leave(row, "neverServed", undefined);
    if (this.state.queue.size === 0) return;
    const reader = new QueueReader(this);
    for (const { spec } of reader.jobs().reverse()) this.leave(spec.id as number, "neverServed", reader);
  }
}
