import { FRONT, isAhead, OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { Refusal } from "../../model/decision.ts";
import type { LimitsEnforced } from "../../model/request.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import type { Verdict } from "../events.ts";
import type { Job } from "../job.ts";
import type { JobContext } from "../job-state.ts";
import type { Lane, Need, PoolLine } from "./lane.ts";
import { ruleSensitivity } from "./sensitivity.ts";
import { Overdue, roomBeside } from "./set-aside.ts";

/** Whether the refusal stands for the whole lane until the clock, the inventory or one of its counts changes. */
function isSteady({ profile: { rules } }: Need, refusal: Refusal): boolean {
  const isByRule =
    refusal.outcome === "PolicyDenied" ||
    (refusal.outcome === "NoCapacity" && (refusal.cause === "wait" || refusal.cause === "limit"));
  // A `SendTo` that comes to match would end the pass before the rule.
  return (
    isByRule &&
    rules.every(
      (rule) => (rule.id !== refusal.decidedBy && rule.sendTo.length === 0) || !ruleSensitivity(rule).isRestless,
    )
  );
}

/** Notes a refusal that would be the same whatever is counted under the job's limits. */
function tellKin({ kin, pools }: Lane, refusal: Refusal, hasReservations: boolean): void {
  if (kin === undefined) return;
  const { measured, spareMs } = pools[0] as PoolLine;
  const isSetAside = refusal.outcome === "NoCapacity" && refusal.cause === "setAside";
  if (
    isSetAside ? refusal.decidedBy !== undefined || hasReservations : refusal.outcome === "NoCapacity" && refusal.limit
  )
    return;
  kin.refusedAt = measured;
  kin.unlessWithinMs = isSetAside ? spareMs : -1;
}

/** False only where a job of the lane with this time limit is sure to be refused. */
function mayFit({ needs, kin }: Lane, timeLimitMs: number): boolean {
  for (let index = 0; index < needs.length; index++) {
    const { pool, seats } = needs[index] as Need;
    if (seats > pool.room || (seats > pool.roomBeside && timeLimitMs > pool.spareMs)) return false;
  }
  return kin === undefined || kin.refusedAt !== (needs[0] as Need).pool.measured || timeLimitMs <= kin.unlessWithinMs;
}

function mayAnyFit(lane: Lane): boolean {
  return mayFit(lane, lane.shortestLimit);
}

function mayAnyBorrow(lane: Lane): boolean {
  return lane.hasShare && mayAnyFit(lane);
}

/** One move of some pools. It admits whom deciding every waiting job in order would, while deciding few. */
export class Move {
  hasAdmitted = false;
  private mayLend = false;
  private overdue: Overdue;
  /** Jobs to decide that are not first in their lanes. */
  private followers: OrderedList<Job> | undefined = undefined;

  /** A job that is admitted brings its other pools into `pools`. */
  constructor(
    private readonly context: JobContext,
    readonly pools: PoolLine[],
  ) {
    this.overdue = new Overdue(context);
  }

  run(): void {
    for (const pool of this.pools) pool.wasSetAside = false;
    this.pass("shares", mayAnyFit);
    if (this.mayLend) this.pass("caps", mayAnyBorrow);
  }

  private pass(limits: LimitsEnforced, isWorthDeciding: (lane: Lane) => boolean): void {
    this.measure();
    for (let job = this.next(FRONT, isWorthDeciding); job !== undefined; job = this.next(job, isWorthDeciding)) {
      const lane = job.lane as Lane;
      if (lane.isAsleep || !isWorthDeciding(lane)) continue;
      // Where a rule may refuse the job anyway, what is set aside is worked out only if none does.
      if (lane.isUnruled) this.noteClaims(job, lane);
      if (!mayFit(lane, job.spec.timeLimitMs ?? Infinity)) {
        this.passOver(job, lane, true);
        continue;
      }
      const asking = { spec: job.spec, place: job, isNew: false, limits, grants: undefined, stopsAtFirstRefusal: true };
      const verdicts = decideJob(this.context, asking, this.overdue);
      const refusal = refusalIn(verdicts);
      if (refusal === undefined) this.admit(job, lane, verdicts, isWorthDeciding);
      else if (isSteady(lane.needs[verdicts.length - 1] as Need, refusal))
        this.context.state.queue.putToSleep(lane, this.context.now);
      else {
        this.mayLend ||= lane.hasShare;
        const isSetAside = refusal.outcome === "NoCapacity" && refusal.cause === "setAside";
        if (isSetAside) this.noteClaims(job, lane);
        tellKin(lane, refusal, this.hasReservations(lane.pools[0] as PoolLine));
        this.passOver(job, lane, isSetAside);
      }
    }
  }

  /** Takes the pools' room afresh, and forgets what was learnt before. */
  private measure(): void {
    for (const pool of this.pools) {
      pool.measure();
      if (pool.links.size > 0 && pool.room > 0) for (const other of pool.links.keys()) other.measure();
    }
  }

  private next(place: Place, isWorthDeciding: (lane: Lane) => boolean): Job | undefined {
    const { followers } = this;
    while (followers?.first !== undefined && !isAhead(place, followers.first)) followers.remove(followers.first);
    let next = followers?.first;
    for (const pool of this.pools) {
      if (pool.room === 0 || (pool.roomBeside === 0 && pool.spareMs < 0) || pool.candidate === null) continue;
      if (pool.candidate === undefined || !isAhead(place, pool.candidate))
        pool.candidate = pool.awake.after(place, isWorthDeciding)?.head ?? null;
      if (pool.candidate !== null && (next === undefined || isAhead(pool.candidate, next))) next = pool.candidate;
    }
    return next;
  }

  /** What is set aside ahead of this job binds all behind it too. */
  private noteClaims(job: Job, { pools }: Lane): void {
    const { now } = this.context;
    for (const pool of pools) {
      const claim = this.overdue.seatClaim(pool, job);
      // A job within its reservation ignores what is set aside, which only deciding it can tell.
      if (claim === undefined || this.hasReservations(pool)) continue;
      pool.roomBeside = roomBeside(claim, pool);
      pool.spareMs = claim.startsBy < Infinity ? claim.startsBy - now : -1;
      if (pool.roomBeside < pool.room) pool.wasSetAside = true;
    }
  }

  private hasReservations({ ledger }: PoolLine): boolean {
    return this.context.policy.reservationsByPool.get(ledger) !== undefined;
  }

  private admit(job: Job, lane: Lane, verdicts: Verdict[], isWorthDeciding: (lane: Lane) => boolean): void {
    const wasFollower = job !== lane.head;
    this.context.emit({ type: "called", id: job.spec.id, verdicts });
    this.hasAdmitted = true;
    this.overdue = new Overdue(this.context);
    for (const pool of lane.pools) if (!this.pools.includes(pool)) this.pools.push(pool);
    this.measure();
    if (wasFollower) this.follow(lane.jobs.after(job));
    for (const pool of lane.pools)
      if (pool.room > 0 && pool.restlessLanes > 0) this.followLanesAhead(pool, job, isWorthDeciding);
  }

  /** A rule that reads the counts may now let in the later jobs of a lane that it has just refused. */
  private followLanesAhead({ awake }: PoolLine, place: Place, isWorthDeciding: (lane: Lane) => boolean): void {
    awake.after(FRONT, (lane) => {
      if (!isAhead(lane, place)) return true;
      if (lane.isRestless && lane.jobs.size > 1 && isWorthDeciding(lane)) this.follow(lane.jobs.after(place));
      return false;
    });
  }

  private passOver(job: Job, lane: Lane, isSetAside: boolean): void {
    const { now } = this.context;
    let spareMs = -1;
    for (const pool of isSetAside ? lane.pools : []) {
      pool.wasSetAside = true;
      const startsBy = this.overdue.seatClaim(pool, job)?.startsBy ?? Infinity;
      if (startsBy < Infinity) spareMs = Math.max(spareMs, startsBy - now);
    }
    if (lane.jobs.size > 1) this.follow(lane.nextUnlike(job, now, spareMs));
  }

  private follow(job: Job | undefined): void {
    if (job === undefined) return;
    this.followers ??= new OrderedList();
    this.followers.add(job);
  }
}
