/**
 * The queue's data structure: a pool has job classes, a class has lanes, and a lane has waiters. Each points back up.
 * Jobs are grouped so that a move decides few of them however many wait.
 *
 * - A **job class** holds the jobs that the policy treats alike, apart from whose seats a limit counts.
 * - A **lane** holds the jobs of a class that have the same user and project, as far as the rules read those.
 * - A **candidate** has a shorter time limit than every job ahead of it in its lane. Any other job can be admitted
 *   only if a candidate ahead of it could be, so only candidates are decided.
 * - A class, a lane or a candidate **sleeps** while a rule stops it however many seats are free. A move skips it.
 * - A **counter** is one running total of a `Limit`, such as one user's seats under one rule.
 * - A **claim** is what is set aside for an overdue job: seats on servers, and room under counters.
 */
import type { CompiledLimit, CompiledRule } from "../../decide/compile-rule.ts";
import { copyPlace, FRONT, isAhead, OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { PoolLedger } from "../../ledger/pool-ledger.ts";
import type { SeatRequest } from "../../model/request.ts";
import type { Job } from "../job.ts";
import { canTreatLanesDifferently, type Dependencies } from "./dependencies.ts";
import type { Profile } from "./profiles.ts";

/** Longer than any time limit, and still below Infinity. */
const NO_TIME_LIMIT = Number.MAX_VALUE;

/** The queue's record of a waiting job. */
export class Waiter implements Place {
  readonly priority: number;
  readonly at: number;
  readonly serial: number;
  readonly timeLimitMs: number;
  lane!: Lane;
  /** Its time limit is shorter than that of every job ahead of it in its lane. */
  isCandidate = false;
  isAsleep = false;
  classTimer: ClassTimer | undefined = undefined;

  constructor(
    readonly job: Job,
    readonly needs: readonly Need[],
  ) {
    this.priority = job.priority;
    this.at = job.at;
    this.serial = job.serial;
    this.timeLimitMs = job.spec.timeLimitMs ?? NO_TIME_LIMIT;
  }

  /** Only a candidate sleeps. */
  setAsleep(isAsleep: boolean): void {
    if (this.isAsleep === isAsleep) return;
    this.isAsleep = isAsleep;
    if (this.lane.isAsleep) return;
    this.lane.jobClass.list(this, !isAsleep);
    this.lane.jobClass.updatePlace();
  }
}

/** A timer: at `at` the job turns overdue or passes a rule's threshold of waiting, and so changes class. */
export interface ClassTimer extends Place {
  readonly waiter: Waiter;
}

/** What a job wants of one pool. */
export interface Need {
  pool: PoolState;
  seats: number;
  /** The index, among the job's requests, of `request` or of the request that draws it. */
  index: number;
  request: SeatRequest;
  profile: Profile;
}

/** Where one need could be met, were its pool empty, and the limits that it would then meet. */
export interface Fit {
  pool: PoolState;
  seats: number;
  servers: readonly number[];
  /** The index of an earlier fit that must be on the same server. */
  sameServerAs: number | undefined;
  /** `earlierSeats`: the seats of the job's earlier requests that count there too. */
  limits: { limit: CompiledLimit; allowed: number; earlierSeats: number }[];
}

const timeLimitOf = ({ timeLimitMs }: Waiter): number => timeLimitMs;

export type Sleeper = JobClass | Lane | Waiter;

/** One pool: its seats, and the jobs that wait for them. */
export class PoolState {
  /** False while the inventory lacks the pool. The state is kept even then, so that an edit loses no seat and no place in the queue. */
  isListed = false;
  /** Every class that needs the pool. */
  readonly classes = new Map<string | number, JobClass>();
  /** The classes that a move must look at: those that are awake and have an awake candidate. */
  readonly awake = new OrderedList<JobClass>();
  /** By `counterKey`: the lanes of overdue jobs whose seats that counter would count. */
  readonly overdueByCounter = new Map<string, OrderedList<Lane>>();
  /** Who sleeps, by what wakes them: a `counterKey`, or one of the other causes that `sleep.ts` names. */
  readonly sleepers = new Map<string, Set<Sleeper>>();
  /** The other pools that waiting jobs need besides this one, each with the number of classes that need both. */
  readonly linkedPools = new Map<PoolState, number>();
  jobsWaiting = 0;
  jobsOverdue = 0;
  seatsWanted = 0;
  /** Rises whenever the servers, their health or the outside checkouts change. */
  inventoryVersion = 0;
  /** Numbers of classes. They tell whether time alone could let a job in. */
  classesWithRules = 0;
  classesReadingClock = 0;
  classesReadingSpending = 0;
  classesChangingEachMinute = 0;
  hasPriorities = false;
  /** When the `ON_CLOCK` sleepers must wake. */
  wakeAt = Infinity;
  /** When its queue must next move; -Infinity for at once. */
  moveAt = Infinity;
  /** Whether seats set aside may have stopped a job in its last move. */
  wasBlockedByClaim = false;
  /** Built when `waiters` is first read, and kept up to date from then on. A replay that never reads it pays nothing. */
  listedWaiters: OrderedList<Waiter> | undefined = undefined;

  constructor(
    readonly ledger: PoolLedger,
    readonly number: number,
  ) {}

  /** Every job that waits for the pool, in order. A job's weight, for `firstBelow`, is its largest request here. */
  get waiters(): OrderedList<Waiter> {
    if (this.listedWaiters === undefined) {
      this.listedWaiters = new OrderedList(({ needs }) =>
        needs.reduce((most, { pool, seats }) => (pool === this ? Math.max(most, seats) : most), 0),
      );
      for (const { lanes } of this.classes.values())
        for (const { waiters } of lanes.values())
          for (const waiter of waiters.toArray()) this.listedWaiters.add(waiter);
    }
    return this.listedWaiters;
  }

  /** Whether nothing but a release or a change of the servers could let a waiting job in. */
  get movesOnReleaseOnly(): boolean {
    const { ledger } = this;
    return (
      this.classesWithRules === 0 && !this.hasPriorities && ledger.servers.length === 1 && ledger.endings.size === 0
    );
  }
}

/**
 * The waiting jobs that the policy treats alike, apart from which user and project their seats count for.
 * Its place in its pools' `awake` lists is that of its first awake candidate.
 */
export class JobClass implements Place {
  priority = 0;
  at = 0;
  serial = 0;
  readonly pools: readonly PoolState[];
  readonly lanes = new Map<string, Lane>();
  /** The awake candidates of all its lanes. Their weights are their time limits. */
  readonly candidates = new OrderedList(timeLimitOf);
  isAsleep = false;
  readonly hasShare: boolean;
  readonly readsClock: boolean;
  readonly readsSpending: boolean;
  readonly changesEachMinute: boolean;
  readonly readsUser: boolean;
  readonly readsProject: boolean;
  /** Another job's admission could let one of these in. */
  readonly gainsFromAdmissions: boolean;
  /** A refusal of one of its lanes says nothing about the others. */
  readonly treatsLanesDifferently: boolean;
  /** The cache of `fitsOf`. */
  cachedFits: { version: number; until: number; fits: readonly Fit[] | undefined } | undefined = undefined;
  private isInAwakeLists = false;

  constructor(
    readonly key: string | number,
    readonly needs: readonly Need[],
    readonly isOverdue: boolean,
  ) {
    const reads = (what: keyof Dependencies): boolean =>
      needs.some(({ profile }) => profile.dependencies.some((each) => each[what]));
    const hasRule = (test: (rule: CompiledRule) => boolean): boolean =>
      needs.some(({ profile }) => profile.rules.some(test));
    const hasReservations = needs.some(({ profile }) => profile.hasReservations);
    this.pools = needs.length === 1 ? [(needs[0] as Need).pool] : [...new Set(needs.map(({ pool }) => pool))];
    this.hasShare = hasRule(({ limits }) => limits.some(({ borrow }) => borrow));
    this.readsClock = reads("readsClock");
    this.readsSpending = reads("readsSpending");
    this.changesEachMinute = reads("changesEachMinute");
    this.readsUser = reads("readsUser");
    this.readsProject = reads("readsProject");
    this.gainsFromAdmissions = hasReservations || reads("readsUserSeats") || reads("readsCounts");
    this.treatsLanesDifferently = (hasReservations && reads("readsUserSeats")) || hasRule(canTreatLanesDifferently);
  }

  /** Whether `fitsOf` is the same for all its jobs, and changes only with the inventory or at `nextClockChange`. */
  get hasStableFits(): boolean {
    return !this.readsUser && !this.readsSpending && !this.changesEachMinute;
  }

  /** Its jobs need one pool, and no rule or reservation concerns them. */
  get hasNoRules(): boolean {
    return typeof this.key === "number";
  }

  setAsleep(isAsleep: boolean): void {
    this.isAsleep = isAsleep;
    this.updatePlace();
  }

  /** Adds a candidate to `candidates`, or takes it out. */
  list(waiter: Waiter, isListed: boolean): void {
    if (isListed) this.candidates.add(waiter);
    else this.candidates.remove(waiter);
  }

  /** Call after `candidates` has changed. */
  updatePlace(): void {
    const first = this.isAsleep ? undefined : this.candidates.first;
    if (this.isInAwakeLists && first?.serial === this.serial && first.priority === this.priority) return;
    if (this.isInAwakeLists) for (const { awake } of this.pools) awake.remove(this);
    this.isInAwakeLists = first !== undefined;
    if (first === undefined) return;
    copyPlace(first, this);
    for (const { awake } of this.pools) awake.add(this);
  }
}

/**
 * The jobs of one class whose seats count for the same user and project. They differ only in place and time limit.
 * Its place in its `overdueLists` is that of its first job.
 */
export class Lane implements Place {
  priority = 0;
  at = 0;
  serial = 0;
  readonly waiters = new OrderedList(timeLimitOf);
  /** In the queue's order. Each has a shorter time limit than the one before. */
  private readonly candidates: Waiter[] = [];
  isAsleep = false;

  /** `overdueLists` are the lists of `overdueByCounter` that it belongs in. */
  constructor(
    readonly jobClass: JobClass,
    readonly key: string,
    readonly overdueLists: readonly OrderedList<Lane>[],
  ) {}

  get head(): Waiter {
    return this.waiters.first as Waiter;
  }

  setAsleep(isAsleep: boolean): void {
    if (this.isAsleep === isAsleep) return;
    this.isAsleep = isAsleep;
    for (const waiter of this.candidates) if (!waiter.isAsleep) this.jobClass.list(waiter, !isAsleep);
    this.jobClass.updatePlace();
  }

  add(waiter: Waiter): void {
    const { waiters, candidates } = this;
    const oldHead = waiters.first;
    waiter.lane = this;
    waiters.add(waiter);
    let slot = candidates.length;
    while (slot > 0 && isAhead(waiter, candidates[slot - 1] as Waiter)) slot--;
    if (slot > 0 && (candidates[slot - 1] as Waiter).timeLimitMs <= waiter.timeLimitMs) return;
    while (slot < candidates.length && (candidates[slot] as Waiter).timeLimitMs >= waiter.timeLimitMs)
      this.demote(slot);
    this.promote(waiter, slot);
    this.updatePlace(oldHead);
  }

  remove(waiter: Waiter): void {
    const { waiters, candidates } = this;
    const oldHead = waiters.first;
    waiters.remove(waiter);
    if (!waiter.isCandidate) return;
    let slot = candidates.indexOf(waiter);
    this.demote(slot);
    // Jobs behind it that had no shorter time limit may now be candidates.
    for (; ; slot++) {
      const before = slot === 0 ? undefined : candidates[slot - 1];
      const next = waiters.firstBelow(before ?? FRONT, before?.timeLimitMs ?? Infinity);
      if (next === undefined || next.isCandidate) break;
      this.promote(next, slot);
    }
    this.updatePlace(oldHead);
  }

  private promote(waiter: Waiter, slot: number): void {
    waiter.isCandidate = true;
    if (slot === this.candidates.length) this.candidates.push(waiter);
    else this.candidates.splice(slot, 0, waiter);
    if (!this.isAsleep) this.jobClass.list(waiter, true);
  }

  private demote(slot: number): void {
    const { candidates } = this;
    const waiter = (slot === candidates.length - 1 ? candidates.pop() : candidates.splice(slot, 1)[0]) as Waiter;
    if (!this.isAsleep && !waiter.isAsleep) this.jobClass.list(waiter, false);
    waiter.isCandidate = false;
    waiter.isAsleep = false;
  }

  private updatePlace(oldHead: Waiter | undefined): void {
    this.jobClass.updatePlace();
    const head = this.waiters.first;
    if (head === oldHead || this.overdueLists.length === 0) return;
    if (oldHead !== undefined) for (const list of this.overdueLists) list.remove(this);
    if (head === undefined) return;
    copyPlace(head, this);
    for (const list of this.overdueLists) list.add(this);
  }
}
