import { countedName, limitsCounting } from "../../decide/limits.ts";
import { FRONT, isAhead, type OrderedList, type Place } from "../../ledger/ordered-list.ts";
import { type CountedServer, headroom } from "../../model/pool.ts";
import type { SeatRequest } from "../../model/request.ts";
import type { JobSpec } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { type Claim, type ClaimsAhead, type Counter, type CounterClaim, claimFor, isSameCounter } from "./claim.ts";
import { fitsOf } from "./fits.ts";
import type { JobClass, Lane, PoolState, Waiter } from "./pool-state.ts";
import { counterKey } from "./sleep.ts";

/** What one job must leave to overdue jobs ahead of it, in one pool. */
export interface SetAside {
  pool: PoolState;
  /** The claim of the first overdue job that can use the pool's seats, unless this job will have ended before that one could start. */
  seats: Claim | undefined;
  counts: { claim: Claim; count: CounterClaim }[];
}

/** The seats that the claim takes in this pool, by server. */
export function seatsClaimed({ pools, seats }: Claim, pool: PoolState): readonly number[] {
  return seats[pools.indexOf(pool)] as number[];
}

function endsInTime({ timeLimitMs }: JobSpec, { startsBy }: Claim, now: number): boolean {
  return timeLimitMs !== undefined && startsBy < Infinity && now + timeLimitMs <= startsBy;
}

/** Every time limit that lets a job backfill is below this. */
export function backfillBound({ startsBy }: Claim, now: number): number {
  return startsBy < Infinity ? startsBy - now + 1 : 0;
}

/** The most seats that one request can take beside those set aside. */
export function roomBeside(claim: Claim, pool: PoolState): number {
  const { servers, view } = pool.ledger;
  const claimed = seatsClaimed(claim, pool);
  let room = 0;
  for (let index = 0; index < servers.length; index++) {
    const server = servers[index] as CountedServer;
    if (server.healthy) room = Math.max(room, headroom(server) - (claimed[index] as number));
  }
  return room + (view?.mostSeatsAdded ?? 0);
}

function withDrawn(state: JobReading["state"], requests: readonly SeatRequest[]): readonly SeatRequest[] {
  let all = requests;
  for (const request of requests) {
    const drawn = state.pool(request).ledger.drawnBy(request);
    if (drawn.length > 0) all = [...all, ...drawn];
  }
  return all;
}

/** How far the lanes under one limit have been searched for the first that claims seats there. */
interface CounterSearch {
  through: Place;
  claim: Claim | undefined;
}

/** Finds what is set aside, and remembers it. Make a new one after any change of the state. */
export class SetAsideFinder implements ClaimsAhead {
  private seatClaims: { pool: PoolState; claim: Claim | undefined }[] | undefined = undefined;
  private counterSearches: Map<OrderedList<Lane>, CounterSearch> | undefined = undefined;
  private claims: Map<Lane, Claim | undefined> | undefined = undefined;

  constructor(private readonly reading: JobReading) {
    reading.state.queue.advanceTo(reading);
  }

  /** What a job at `place` must leave alone. Nothing where no overdue job is ahead of it. */
  setAsideFrom(spec: JobSpec, place: Place): SetAside[] | undefined {
    const { state, policy, now } = this.reading;
    let found: SetAside[] | undefined;
    for (const request of withDrawn(state, spec.requests)) {
      const pool = state.pool(request);
      if (pool.jobsOverdue === 0) continue;
      const claim = this.seatClaim(pool, place);
      const seats = claim && !endsInTime(spec, claim, now) ? claim : undefined;
      if (seats === undefined && pool.overdueByCounter.size === 0) continue;
      const known = found?.find((each) => each.pool === pool);
      const aside = known ?? { pool, seats, counts: [] };
      for (const limit of limitsCounting(policy, request)) {
        const counter = { pool, scope: limit.scope, name: countedName(limit, request) };
        const claimed = this.counterClaim(counter, place);
        if (claimed && !aside.counts.some(({ count }) => isSameCounter(count, counter))) aside.counts.push(claimed);
      }
      if (known !== undefined || (seats === undefined && aside.counts.length === 0)) continue;
      if (found === undefined) found = [aside];
      else found.push(aside);
    }
    return found;
  }

  /** The claim of the first overdue job that can use the pool's seats, if it is ahead of `place`. Sleepers claim none. */
  seatClaim(pool: PoolState, place: Place): Claim | undefined {
    const { first } = pool.awake;
    if (pool.jobsOverdue === 0 || first === undefined || !isAhead(first, place)) return undefined;
    let known = this.seatClaims?.find((each) => each.pool === pool);
    if (known === undefined) {
      known = { pool, claim: this.findSeatClaim(pool) };
      this.seatClaims = this.seatClaims ? [...this.seatClaims, known] : [known];
    }
    return known.claim && isAhead(known.claim.job, place) ? known.claim : undefined;
  }

  seatsSetAside(counter: Counter, place: Place): number {
    return this.counterClaim(counter, place)?.count.seats ?? 0;
  }

  private findSeatClaim({ awake }: PoolState): Claim | undefined {
    let first: Claim | undefined;
    awake.after(FRONT, (jobClass) => {
      if (first !== undefined && isAhead(first.job, jobClass)) return true;
      if (jobClass.isOverdue) first = this.seatClaimIn(jobClass, first?.job) ?? first;
      return false;
    });
    return first;
  }

  private seatClaimIn({ candidates, readsUser, readsProject }: JobClass, before: Place | undefined): Claim | undefined {
    if (!readsUser && !readsProject && fitsOf(this.reading, candidates.first as Waiter) === undefined) return undefined;
    for (let next = candidates.first; next && !(before && isAhead(before, next)); next = candidates.after(next)) {
      const claim = next === next.lane.head ? this.claimOf(next.lane) : undefined;
      if (claim !== undefined && claim.pools.length > 0) return claim;
    }
    return undefined;
  }

  private claimOf(lane: Lane): Claim | undefined {
    if (lane.overdueLists.length === 0) return claimFor(this.reading, lane, this);
    this.claims ??= new Map();
    if (!this.claims.has(lane)) this.claims.set(lane, claimFor(this.reading, lane, this));
    return this.claims.get(lane);
  }

  /** The claim of the first overdue job ahead of `place` that counts under one limit. */
  private counterClaim(counter: Counter, place: Place): SetAside["counts"][number] | undefined {
    const lanes = counter.pool.overdueByCounter.get(counterKey(counter.scope, counter.name));
    if (lanes === undefined || !isAhead(lanes.first as Lane, place)) return undefined;
    this.counterSearches ??= new Map();
    const search = this.counterSearches.get(lanes) ?? { through: FRONT, claim: undefined };
    this.counterSearches.set(lanes, search);
    const isHere = (count: CounterClaim): boolean => isSameCounter(count, counter);
    while (search.claim === undefined) {
      const lane = lanes.after(search.through);
      if (lane === undefined || !isAhead(lane, place)) return undefined;
      // Set first, since `claimOf` calls back here to ask what is set aside ahead of the lane.
      search.through = lane;
      const claim = this.claimOf(lane);
      if (claim?.counts.some(isHere)) search.claim = claim;
    }
    const { claim } = search;
    return isAhead(claim.job, place) ? { claim, count: claim.counts.find(isHere) as CounterClaim } : undefined;
  }
}
