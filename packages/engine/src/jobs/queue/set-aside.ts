import { countedName } from "../../decide/limits.ts";
import { FRONT, isAhead, type Place } from "../../ledger/ordered-list.ts";
import { headroom, type Server } from "../../model/pool.ts";
import type { JobSpec } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { type ClaimsAhead, claimFor, isSameCount } from "./claim.ts";
import type { Claim, CountClaim, Counted, Lane, LaneList, PoolLine } from "./lane.ts";
import { countKey } from "./profiles.ts";

/** What one job must leave to overdue jobs ahead of it, in one pool. */
export interface SetAside {
  pool: PoolLine;
  /** Of the first overdue job that can use the pool's seats, unless this job will have ended before that one could start. */
  seats: Claim | undefined;
  counts: { claim: Claim; count: CountClaim }[];
}

/** By server. */
export function seatsClaimed({ pools, seats }: Claim, pool: PoolLine): readonly number[] {
  return seats[pools.indexOf(pool)] as number[];
}

export function endsInTime({ timeLimitMs }: JobSpec, { startsBy }: Claim, now: number): boolean {
  return timeLimitMs !== undefined && startsBy < Infinity && now + timeLimitMs <= startsBy;
}

/** The most seats that one request can take beside those set aside. */
export function roomBeside(claim: Claim, pool: PoolLine): number {
  const { servers, view } = pool.ledger;
  const claimed = seatsClaimed(claim, pool);
  let room = 0;
  for (let index = 0; index < servers.length; index++) {
    const server = servers[index] as Server;
    if (server.healthy) room = Math.max(room, headroom(server) - (claimed[index] as number));
  }
  return room + (view?.mostSeatsAdded ?? 0);
}

function isOfUse(claim: Claim, counted: Counted | undefined): boolean {
  return counted === undefined ? claim.pools.length > 0 : claim.counts.some((count) => isSameCount(count, counted));
}

/** Finds what is set aside, and notes what it finds on the lanes. Make a new one after any change of the state. */
export class Overdue implements ClaimsAhead {
  constructor(private readonly reading: JobReading) {}

  /** Nothing where no overdue job is ahead of `place`. */
  setAsideFrom(spec: JobSpec, place: Place): SetAside[] | undefined {
    const { state, policy, now } = this.reading;
    let found: SetAside[] | undefined;
    for (const request of spec.requests) {
      const pool = state.pool(request);
      if (pool.jobsWaiting === 0) continue;
      if (pool.stirAt <= now) state.queue.wakeAll(pool);
      const claim = this.seatClaim(pool, place);
      const seats = claim && !endsInTime(spec, claim, now) ? claim : undefined;
      if (seats === undefined && pool.byCount.size === 0) continue;
      const known = found?.find((each) => each.pool === pool);
      const aside = known ?? { pool, seats, counts: [] };
      for (const limit of policy.limits.counting(request)) {
        const counted = { pool, scope: limit.scope, name: countedName(limit, request) };
        const claimed = this.countClaim(counted, place);
        if (claimed && !aside.counts.some(({ count }) => isSameCount(count, counted))) aside.counts.push(claimed);
      }
      if (known !== undefined || (seats === undefined && aside.counts.length === 0)) continue;
      if (found === undefined) found = [aside];
      else found.push(aside);
    }
    return found;
  }

  /** Of the first overdue job ahead of `place` that can use the pool's seats. A sleeping lane's cannot. */
  seatClaim(pool: PoolLine, place: Place): Claim | undefined {
    return this.firstClaim(pool.awake, place, undefined);
  }

  seatsCounted(counted: Counted, place: Place): number {
    return this.countClaim(counted, place)?.count.seats ?? 0;
  }

  claim(lane: Lane): Claim | undefined {
    if (lane.claimedBy !== this) {
      lane.claim = claimFor(this.reading, lane, this);
      lane.claimedBy = this;
    }
    return lane.claim;
  }

  /** Of the first overdue job ahead of `place` that counts under one limit. */
  private countClaim(counted: Counted, place: Place): SetAside["counts"][number] | undefined {
    const lanes = counted.pool.byCount.get(countKey(counted.scope, counted.name));
    const claim = lanes && this.firstClaim(lanes, place, counted);
    return claim && { claim, count: claim.counts.find((count) => isSameCount(count, counted)) as CountClaim };
  }

  private firstClaim(lanes: LaneList, place: Place, counted: Counted | undefined): Claim | undefined {
    const { first } = lanes;
    if (first === undefined || !isAhead(first, place)) return undefined;
    if (lanes.searchedBy !== this) {
      lanes.searchedBy = this;
      lanes.searchedThrough = FRONT;
      lanes.firstClaim = undefined;
    }
    const { now, overtakeMs } = this.reading;
    while (lanes.firstClaim === undefined) {
      const lane = lanes.after(lanes.searchedThrough);
      if (lane === undefined || !isAhead(lane, place)) return undefined;
      const isOverdue = now - lane.at >= overtakeMs;
      // If it is not, the rest of its priority came later still.
      lanes.searchedThrough = isOverdue ? lane.head : { priority: lane.priority, at: Infinity, serial: Infinity };
      const claim = isOverdue ? this.claim(lane) : undefined;
      if (claim !== undefined && isOfUse(claim, counted)) lanes.firstClaim = claim;
    }
    return isAhead(lanes.firstClaim.job, place) ? lanes.firstClaim : undefined;
  }
}
