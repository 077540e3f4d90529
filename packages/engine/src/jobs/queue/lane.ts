/**
 * How waiting jobs are filed, so that a move decides few of them however many wait.
 *
 * - A **job class** holds the jobs that the rules treat alike, but for whose seats a limit counts.
 * - A **lane** holds those of a class that are counted under the same user and project.
 * - A **candidate** has a shorter time limit than every job ahead of it in its lane. Any other job can be admitted
 *   only if a candidate ahead of it could be, so only candidates are decided.
 * - A class or a candidate **sleeps** while a rule stops it however many seats are free.
 */
import type { CompiledLimit, CompiledRule } from "../../decide/compile-rule.ts";
import { FRONT, isAhead, OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { PoolLedger } from "../../ledger/pool-ledger.ts";
import type { SeatRequest } from "../../model/request.ts";
import type { Job } from "../job.ts";
import { type Profile, rising } from "./profiles.ts";
import { type Sensitivity, sensitivityOf } from "./sensitivity.ts";

/** Longer than any time limit, and still below Infinity. */
const NO_TIME_LIMIT = Number.MAX_VALUE;

/** A job while it waits. */
export class Waiter implements Place {
  readonly priority: number;
  readonly at: number;
  readonly serial: number;
  readonly timeLimitMs: number;
  lane!: Lane;
  isCandidate = false;
  isAsleep = false;
  /** When it will have waited long enough to belong to another class. */
  ageing: Ageing | undefined = undefined;

  constructor(
    readonly job: Job,
    readonly needs: readonly Need[],
  ) {
    this.priority = job.priority;
    this.at = job.at;
    this.serial = job.serial;
    this.timeLimitMs = job.spec.timeLimitMs ?? NO_TIME_LIMIT;
  }
}

export interface Ageing extends Place {
  readonly waiter: Waiter;
}

/** What a job wants of one pool. */
export interface Need {
  pool: PoolLine;
  seats: number;
  /** The place of the job's request that it is, or that draws it. */
  index: number;
  request: SeatRequest;
  profile: Profile;
}

/** Where one need could be met, were its pool empty, and the limits that it would then meet. */
export interface Fit {
  pool: PoolLine;
  seats: number;
  servers: readonly number[];
  /** The place of an earlier fit that must be on the same server. */
  sameServerAs: number | undefined;
  /** `ownBefore`: the seats of the job's earlier requests that count there too. */
  limits: { limit: CompiledLimit; allowed: number; ownBefore: number }[];
}

export type Sleeper = JobClass | Waiter;

const timeLimitOf = ({ timeLimitMs }: Waiter): number => timeLimitMs;

/** One pool: its seats, and the jobs that wait for them. */
export class PoolLine {
  /** False while the inventory lacks the pool. It outlives that, so that an edit loses no seat and no place. */
  isListed = false;
  /** Every class that needs the pool. */
  readonly classes = new Map<string | number, JobClass>();
  /** Those that are awake and have a candidate that is. */
  readonly awake = new OrderedList<JobClass>();
  /** By `countKey`: the lanes of overdue jobs that count there. */
  readonly overdueByCount = new Map<string, OrderedList<Lane>>();
  /** Who sleeps, by what wakes them: a `countKey`, or one of the other causes that `sleep.ts` names. */
  readonly sleepers = new Map<string, Set<Sleeper>>();
  /** The other pools that waiting jobs need besides this one, each with its number of classes. */
  readonly links = new Map<PoolLine, number>();
  jobsWaiting = 0;
  jobsOverdue = 0;
  seatsWanted = 0;
  /** Rises whenever the servers, their health or the outside checkouts change. */
  stockChanges = 0;
  /** How many classes a rule or reservation concerns, and how many of them read the clock, spending, or what any minute may change. */
  ruledClasses = 0;
  clockClasses = 0;
  spendingClasses = 0;
  minuteClasses = 0;
  hasPriorities = false;
  /** When those who sleep `ON_CLOCK` must wake. */
  wakeAt = Infinity;
  /** When its queue must next move; -Infinity for at once. */
  moveAt = Infinity;
  /** Whether seats set aside may have stopped a job in its last move. */
  wasSetAside = false;
  /** Kept from the first time that anyone asks for `waiters`. */
  listedWaiters: OrderedList<Waiter> | undefined = undefined;

  constructor(
    readonly ledger: PoolLedger,
    readonly number: number,
  ) {}

  /** Every job that waits for the pool, each weighed by the most seats that it wants at once. */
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
  get isPlain(): boolean {
    const { ledger } = this;
    return this.ruledClasses === 0 && !this.hasPriorities && ledger.servers.length === 1 && ledger.endings.size === 0;
  }
}

export function countsByName({ counts }: CompiledRule): boolean {
  return counts.some(({ per }) => per !== "all");
}

/** Whether the rule can treat two lanes differently in more ways than by refusing one in its own name. */
function setsLanesApart(rule: CompiledRule): boolean {
  const { readsUser, readsProject, readsCounts } = sensitivityOf(rule);
  const readsNames = readsUser || readsProject;
  if (readsNames && rule.sendTo.length + rule.keepOff.length > 0) return true;
  return readsCounts && (readsNames || countsByName(rule));
}

export function waitEdgesOf(needs: readonly Need[]): number[] {
  return rising(needs.flatMap(({ profile }) => profile.reads.flatMap(({ waitEdges }) => waitEdges)));
}

/** It stands in its pools' lines at the place of its first candidate that is awake. */
export class JobClass implements Place {
  priority = 0;
  at = 0;
  serial = 0;
  readonly pools: readonly PoolLine[];
  readonly lanes = new Map<string, Lane>();
  /** Those that are awake, each weighed by its time limit. */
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
  /** No refusal of one lane says anything of the others. */
  readonly hasLanesApart: boolean;
  /** Kept by `fitsOf`. */
  knownFits: { stock: number; until: number; fits: readonly Fit[] | undefined } | undefined = undefined;
  private isListed = false;

  constructor(
    readonly key: string | number,
    readonly needs: readonly Need[],
    readonly isOverdue: boolean,
  ) {
    const reads = (what: keyof Sensitivity): boolean =>
      needs.some(({ profile }) => profile.reads.some((each) => each[what]));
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
    this.hasLanesApart = (hasReservations && reads("readsUserSeats")) || hasRule(setsLanesApart);
  }

  /** Whether all its jobs could use the same seats, for as long as the servers and the clock's answers stay as they are. */
  get hasSteadyFits(): boolean {
    return !this.readsUser && !this.readsSpending && !this.changesEachMinute;
  }

  /** Its jobs need one pool, and no rule or reservation concerns them. */
  get isUnruled(): boolean {
    return typeof this.key === "number";
  }

  /** Call after `candidates` or `isAsleep` has changed. */
  takePlace(): void {
    const first = this.isAsleep ? undefined : this.candidates.first;
    if (this.isListed && first?.serial === this.serial && first.priority === this.priority) return;
    if (this.isListed) for (const { awake } of this.pools) awake.remove(this);
    this.isListed = first !== undefined;
    if (first === undefined) return;
    copyPlace(first, this);
    for (const { awake } of this.pools) awake.add(this);
  }
}

function copyPlace({ priority, at, serial }: Place, to: JobClass | Lane): void {
  to.priority = priority;
  to.at = at;
  to.serial = serial;
}

/** It stands under its limits at the place of its first job. */
export class Lane implements Place {
  priority = 0;
  at = 0;
  serial = 0;
  readonly waiters = new OrderedList(timeLimitOf);
  /** In order, so with ever shorter time limits. */
  private readonly candidates: Waiter[] = [];

  /** `countLines` are the lists of `overdueByCount` that it belongs in. */
  constructor(
    readonly jobClass: JobClass,
    readonly key: string,
    readonly countLines: readonly OrderedList<Lane>[],
  ) {}

  get head(): Waiter {
    return this.waiters.first as Waiter;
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
    this.takePlace(oldHead);
  }

  remove(waiter: Waiter): void {
    const { waiters, candidates } = this;
    const oldHead = waiters.first;
    waiters.remove(waiter);
    if (!waiter.isCandidate) return;
    let slot = candidates.indexOf(waiter);
    this.demote(slot);
    // The jobs that it stood for may now be candidates.
    for (; ; slot++) {
      const before = slot === 0 ? undefined : candidates[slot - 1];
      const next = waiters.firstBelow(before ?? FRONT, before?.timeLimitMs ?? Infinity);
      if (next === undefined || next.isCandidate) break;
      this.promote(next, slot);
    }
    this.takePlace(oldHead);
  }

  private promote(waiter: Waiter, slot: number): void {
    waiter.isCandidate = true;
    if (slot === this.candidates.length) this.candidates.push(waiter);
    else this.candidates.splice(slot, 0, waiter);
    this.jobClass.candidates.add(waiter);
  }

  private demote(slot: number): void {
    const { candidates } = this;
    const waiter = (slot === candidates.length - 1 ? candidates.pop() : candidates.splice(slot, 1)[0]) as Waiter;
    if (!waiter.isAsleep) this.jobClass.candidates.remove(waiter);
    waiter.isCandidate = false;
    waiter.isAsleep = false;
  }

  private takePlace(oldHead: Waiter | undefined): void {
    this.jobClass.takePlace();
    const head = this.waiters.first;
    if (head === oldHead || this.countLines.length === 0) return;
    if (oldHead !== undefined) for (const line of this.countLines) line.remove(this);
    if (head === undefined) return;
    copyPlace(head, this);
    for (const line of this.countLines) line.add(this);
  }
}
