import { FRONT, isAhead, OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { Refusal } from "../../model/decision.ts";
import type { LimitsEnforced } from "../../model/request.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import type { Verdict } from "../events.ts";
import { type Job, MINUTE_MS, nextMinute } from "../job.ts";
import type { JobContext } from "../job-state.ts";
import type { Lane, Need, PoolLine } from "./lane.ts";
import { ruleSensitivity } from "./sensitivity.ts";
import { endsInTime, Overdue, roomBeside } from "./set-aside.ts";

/** The pools that waiting jobs tie to this one, which must move with it. */
function linkedPools(pool: PoolLine): PoolLine[] {
  if (pool.links.size === 0) return [pool];
  const linked = new Set([pool]);
  for (const each of linked) for (const other of each.links.keys()) linked.add(other);
  return [...linked];
}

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

function fits({ needs }: Lane): boolean {
  for (const { pool, seats } of needs) if (seats > pool.room) return false;
  return true;
}

function fitsWithShare(lane: Lane): boolean {
  return lane.hasShare && fits(lane);
}

/** One move of some pools. It admits whom deciding every waiting job in order would, while deciding few. */
class Move {
  hasAdmitted = false;
  wasSetAside = false;
  private wasOverShare = false;
  private overdue: Overdue;
  /** Lanes that were refused since the last admission, which may have changed their answer. */
  private passed: Lane[] | undefined = undefined;
  /** Jobs to decide that are not first in their lanes. */
  private followers: OrderedList<Job> | undefined = undefined;

  constructor(
    private readonly context: JobContext,
    private readonly pools: readonly PoolLine[],
  ) {
    this.overdue = new Overdue(context);
  }

  run(): void {
    this.pass("shares", fits);
    if (this.wasOverShare) this.pass("caps", fitsWithShare);
  }

  private pass(limits: LimitsEnforced, isWorthDeciding: (lane: Lane) => boolean): void {
    this.passed = undefined;
    for (const pool of this.pools) pool.room = pool.ledger.largestFit();
    for (let job = this.next(FRONT, isWorthDeciding); job !== undefined; job = this.next(job, isWorthDeciding)) {
      const lane = job.lane as Lane;
      if (lane.isAsleep || !fits(lane)) continue;
      if (this.isCrowdedOut(job, lane)) {
        this.passOver(job, lane, true);
        continue;
      }
      const asking = { spec: job.spec, place: job, isNew: false, limits, grants: undefined };
      const verdicts = decideJob(this.context, asking, this.overdue);
      const refusal = refusalIn(verdicts);
      if (refusal === undefined) this.admit(job, lane, verdicts);
      else if (isSteady(lane.needs[verdicts.length - 1] as Need, refusal))
        this.context.state.queue.setAsleep(lane, true);
      else {
        this.wasOverShare ||= lane.hasShare;
        this.passOver(job, lane, refusal.outcome === "NoCapacity" && refusal.cause === "setAside");
      }
    }
  }

  private next(place: Place, isWorthDeciding: (lane: Lane) => boolean): Job | undefined {
    const { followers } = this;
    while (followers?.first !== undefined && !isAhead(place, followers.first)) followers.remove(followers.first);
    let next = followers?.first;
    for (const pool of this.pools) {
      const head = pool.room > 0 ? pool.awake.after(place, isWorthDeciding)?.head : undefined;
      if (head !== undefined && (next === undefined || isAhead(head, next))) next = head;
    }
    return next;
  }

  /** Whether seats set aside plainly leave no room for the job. Where no job can backfill, the rest of the pass then skips its like. */
  private isCrowdedOut(job: Job, { needs }: Lane): boolean {
    const { now, policy } = this.context;
    for (const { pool, seats } of needs) {
      const claim = this.overdue.seatClaim(pool, job);
      if (claim === undefined || policy.reservationsByPool.get(pool.ledger) !== undefined) continue;
      if (endsInTime(job.spec, claim, now)) continue;
      const room = roomBeside(claim, pool);
      if (seats <= room) continue;
      if (claim.startsBy === Infinity && room === 0) pool.room = 0;
      return true;
    }
    return false;
  }

  private admit(job: Job, lane: Lane, verdicts: Verdict[]): void {
    const wasFollower = job !== lane.head;
    this.context.emit({ type: "called", id: job.spec.id, verdicts });
    this.hasAdmitted = true;
    this.overdue = new Overdue(this.context);
    for (const pool of lane.pools) pool.room = pool.ledger.largestFit();
    if (wasFollower) this.follow(lane.jobs.after(job));
    if (this.passed === undefined) return;
    for (const other of this.passed) if (fits(other)) this.follow(other.jobs.after(job));
    this.passed = undefined;
  }

  private passOver(job: Job, lane: Lane, isSetAside: boolean): void {
    const { now } = this.context;
    let spareMs = -1;
    for (const pool of isSetAside ? lane.pools : []) {
      const startsBy = this.overdue.seatClaim(pool, job)?.startsBy ?? Infinity;
      if (startsBy < Infinity) spareMs = Math.max(spareMs, startsBy - now);
    }
    this.wasSetAside ||= isSetAside;
    if (lane.jobs.size === 1 || !fits(lane)) return;
    this.follow(lane.nextUnlike(job, now, spareMs));
    this.passed ??= [];
    this.passed.push(lane);
  }

  private follow(job: Job | undefined): void {
    if (job === undefined) return;
    this.followers ??= new OrderedList();
    this.followers.add(job);
  }
}

/** The first instant at which time alone could let a job in, after a move that admitted nobody. */
function nextChance(pool: PoolLine, wasSetAside: boolean, now: number): number {
  if (pool.minuteLanes > 0 || (wasSetAside && pool.hasPriorities)) return nextMinute(now);
  // A job that runs past its limit is expected to end now, which changes what an overdue job needs.
  const ending = wasSetAside ? pool.ledger.endings.after({ priority: 0, at: now, serial: Infinity }) : undefined;
  return Math.min(pool.stirAt, ending?.at ?? Infinity);
}

/** Admits the waiting jobs that can be. Call it after every change, and by `state.queue.nextMoveAt`; it is free when nothing is due. */
export function moveQueue(context: JobContext): void {
  const { state, policy, now } = context;
  const { queue } = state;
  queue.adopt(policy);
  for (let due = queue.takeDue(now); due !== undefined; due = queue.takeDue(now)) {
    const pools = linkedPools(due);
    for (const pool of pools) {
      if (pool.stirAt <= now) queue.wakeAll(pool);
      pool.moveAt = Infinity;
    }
    const move = new Move(context, pools);
    move.run();
    for (const pool of pools) {
      if (pool.clockLanes > 0) pool.stirAt = queue.profiles.nextClockChange(now);
      const chance = move.hasAdmitted && !pool.isPlain ? nextMinute(now) : nextChance(pool, move.wasSetAside, now);
      queue.moveBy(pool, Math.ceil(chance / MINUTE_MS) * MINUTE_MS);
    }
  }
}
