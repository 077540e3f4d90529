import type { CompiledLimit } from "../../decide/compile-rule.ts";
import { FRONT, isAhead, OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { PoolLedger } from "../../ledger/pool-ledger.ts";
import { type Job, MINUTE_MS, minutesWaited } from "../job.ts";
import type { Profile } from "./profiles.ts";

/** Lanes in the order of their first jobs. */
export class LaneList extends OrderedList<Lane> {
  // How far an `Overdue` has searched it for the first job that seats are set aside for.
  searchedBy: object | undefined = undefined;
  searchedThrough: Place = FRONT;
  firstClaim: Claim | undefined = undefined;
}

/** Lanes of one request that differ only in whose seats a limit counts, or in priority. What else refuses one refuses all. */
export interface Kin {
  key: string;
  lanes: number;
  /** The pool's `measured` when one was refused. */
  refusedAt: number;
  /** A job with a time limit up to this may still backfill. */
  unlessWithinMs: number;
}

/** One pool: its seats, and the lanes that wait for them. */
export class PoolLine {
  /** False while the inventory lacks the pool. It outlives that, so that an edit loses no seat and no place. */
  isListed = false;
  readonly awake = new LaneList();
  /** Lanes that a rule stops however many seats are free. They are not decided again until something that it reads changes. */
  readonly asleep = new LaneList();
  /** By `countKey`: the lanes, awake or not, whose rules read that count. */
  readonly byCount = new Map<string, LaneList>();
  /** The lanes whose first request is for this pool, by what makes their jobs alike. */
  readonly lanes = new Map<string | number, Lane>();
  /** The other pools that waiting jobs need besides this one, each with its number of lanes. */
  readonly links = new Map<PoolLine, number>();
  jobsWaiting = 0;
  seatsWanted = 0;
  /** Rises whenever the servers, their health or the outside checkouts change. */
  stockChanges = 0;
  /** How many lanes a rule or reservation concerns, how many read its counts or the clock, and how many must be looked at every minute. */
  ruledLanes = 0;
  restlessLanes = 0;
  clockLanes = 0;
  minuteLanes = 0;
  hasPriorities = false;
  /** When the clock may have freed a sleeping lane. */
  stirAt = Infinity;
  /** When its queue must next move; -Infinity for at once. */
  moveAt = Infinity;
  /** Whether seats set aside may have stopped a job in its last move. */
  wasSetAside = false;
  /** By `Profiles.key` less the names that limits count by, and by size. */
  readonly kins = new Map<string, Kin>();

  // What the move in progress has learnt since it last called `measure`.
  measured = 0;
  /** No larger request can be admitted; nor one larger than `roomBeside`, unless it ends within `spareMs`. */
  room = 0;
  roomBeside = 0;
  spareMs = -1;
  /** The next job of its lanes to decide; null once there is none. */
  candidate: Job | null | undefined = undefined;

  constructor(
    readonly ledger: PoolLedger,
    readonly number: number,
  ) {}

  measure(): void {
    this.measured++;
    this.room = this.ledger.largestFit();
    this.roomBeside = this.room;
    this.spareMs = -1;
    this.candidate = undefined;
  }

  /** Whether nothing but a release or a change of the servers could let a waiting job in. */
  get isPlain(): boolean {
    const { ledger } = this;
    return this.ruledLanes === 0 && !this.hasPriorities && ledger.servers.length === 1 && ledger.endings.size === 0;
  }
}

/** Where one request could go, were its pool empty, and the limits that it would then meet. */
export interface Fit {
  pool: PoolLine;
  seats: number;
  servers: readonly number[];
  /** `ownBefore`: the seats of the job's earlier requests that count there too. */
  limits: { limit: CompiledLimit; name: string; allowed: number; ownBefore: number }[];
}

/** One of a pool's counts under a `Limit`. */
export interface Counted {
  pool: PoolLine;
  scope: string;
  name: string;
}

export interface CountClaim extends Counted {
  seats: number;
}

/** What is set aside for a job once it is overdue. */
export interface Claim {
  job: Job;
  counts: readonly CountClaim[];
  /** Empty where a limit stops the job. */
  pools: readonly PoolLine[];
  /** For each of those pools, by server. */
  seats: readonly (readonly number[])[];
  /** Infinity where no time can be told. */
  startsBy: number;
}

/** One request of a lane's jobs. */
export interface Need {
  pool: PoolLine;
  seats: number;
  profile: Profile;
}

/**
 * Waiting jobs of one priority that are alike in all but their wait and their time limit. When one is refused, those behind
 * it would be too, so a move takes time by the lane and not by the job. A lane stands in line at the place of its first job.
 */
export class Lane implements Place {
  readonly priority: number;
  at: number;
  serial: number;
  readonly jobs = new OrderedList<Job>();
  readonly pools: readonly PoolLine[];
  /** The lists of `byCount` that it is in. */
  readonly countLists: LaneList[] = [];
  readonly hasShare: boolean;
  readonly isRestless: boolean;
  readonly readsClock: boolean;
  readonly movesEachMinute: boolean;
  /** Whether its `prospect` can change while the servers do not. */
  readonly changesUnaided: boolean;
  kin: Kin | undefined = undefined;
  isAsleep = false;
  // Remembered by `prospect`, and by an `Overdue`.
  prospect: { stock: number; fits: readonly Fit[] | undefined } | undefined = undefined;
  claimedBy: object | undefined = undefined;
  claim: Claim | undefined = undefined;
  /** No job's time limit is shorter. */
  shortestLimit = Infinity;

  constructor(
    readonly key: string | number,
    readonly needs: readonly Need[],
    first: Job,
  ) {
    this.priority = first.priority;
    this.at = first.at;
    this.serial = first.serial;
    this.pools = needs.length === 1 ? [(needs[0] as Need).pool] : [...new Set(needs.map(({ pool }) => pool))];
    this.hasShare = needs.some(({ profile }) => profile.hasShare);
    this.isRestless = needs.some(({ profile }) => profile.isRestless);
    this.readsClock = needs.some(({ profile }) => profile.readsClock);
    this.movesEachMinute = needs.some(({ profile }) => profile.readsRate || profile.waitEdges.length > 0);
    this.changesUnaided =
      this.readsClock || this.movesEachMinute || needs.some(({ profile }) => profile.readsUserSeats);
  }

  /** Its jobs need one pool, and no rule, reservation or priority concerns them. */
  get isUnruled(): boolean {
    return typeof this.key === "number";
  }

  get head(): Job {
    return this.jobs.first as Job;
  }

  add(job: Job): void {
    this.jobs.add(job);
    this.shortestLimit = Math.min(this.shortestLimit, job.spec.timeLimitMs ?? Infinity);
  }

  /** The first job behind one that was refused which might not be: it has waited less, or it ends within `spareMs`. */
  nextUnlike(refused: Job, now: number, spareMs: number): Job | undefined {
    const newer = this.nextNewer(refused, now);
    const shorter = this.nextShorter(refused, spareMs);
    return newer && shorter ? (isAhead(newer, shorter) ? newer : shorter) : (newer ?? shorter);
  }

  private nextNewer({ at, priority }: Job, now: number): Job | undefined {
    if (!this.movesEachMinute) return undefined;
    const waited = minutesWaited(at, now);
    let edge = 0;
    for (const { profile } of this.needs)
      edge = Math.max(edge, profile.waitEdges.findLast((each) => each <= waited) ?? 0);
    if (edge === 0) return undefined;
    return this.jobs.after({ priority, at: (Math.floor(now / MINUTE_MS) - edge + 1) * MINUTE_MS, serial: -1 });
  }

  private nextShorter(refused: Job, spareMs: number): Job | undefined {
    if (this.shortestLimit > spareMs) return undefined;
    let shortest = Infinity;
    const found = this.jobs.after(refused === this.head ? FRONT : refused, (job) => {
      const limit = job.spec.timeLimitMs ?? Infinity;
      shortest = Math.min(shortest, limit);
      return limit <= spareMs && job !== refused;
    });
    if (found === undefined && refused === this.head) this.shortestLimit = shortest;
    return found;
  }
}
