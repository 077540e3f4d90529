import { countedName } from "../../decide/limits.ts";
import { FRONT, isAhead, type OrderedList, type Place } from "../../ledger/ordered-list.ts";
import { headroom, type Server } from "../../model/pool.ts";
import type { JobSpec } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { type Claim, type CountClaim, type Counted, claimFor, isSameCount } from "./claim.ts";
import type { Lane, PoolLine } from "./lane.ts";
import { countKey } from "./profiles.ts";

/** What one job must leave to overdue jobs ahead of it, in one pool. */
export interface SetAside {
  pool: PoolLine;
  /** The first overdue job that can use the pool's seats, unless this job will have ended before it could start. */
  seats: { claim: Claim; byServer: readonly number[] } | undefined;
  counts: { claim: Claim; count: CountClaim }[];
}

/** How far a line has been searched for its first overdue job, and what was found. */
interface Search {
  through: Place;
  claim: Claim | undefined;
}

/** The most seats that one request can take beside those set aside. */
export function roomBeside({ ledger }: PoolLine, byServer: readonly number[]): number {
  let room = 0;
  for (let index = 0; index < byServer.length; index++) {
    const server = ledger.servers[index] as Server;
    if (server.healthy) room = Math.max(room, headroom(server) - (byServer[index] as number));
  }
  return room + (ledger.view?.mostSeatsAdded ?? 0);
}

/** Finds what is set aside, and remembers it. Make a new one after any change of the state. */
export class Overdue {
  private claims: Map<Lane, Claim | undefined> | undefined = undefined;
  private searches: Map<OrderedList<Lane>, Search> | undefined = undefined;

  constructor(private readonly reading: JobReading) {}

  /** Nothing where no overdue job is ahead of `place`. */
  setAsideFrom({ requests, timeLimitMs = Infinity }: JobSpec, place: Place): SetAside[] | undefined {
    const { state, policy, now } = this.reading;
    let found: SetAside[] | undefined;
    for (const request of requests) {
      const pool = state.pool(request);
      if (pool.jobsWaiting === 0) continue;
      if (pool.stirAt <= now) state.queue.wakeAll(pool);
      const known = found?.find((each) => each.pool === pool);
      const claim = this.seatClaim(pool, place);
      const endsInTime = claim !== undefined && now + timeLimitMs <= claim.startsBy && claim.startsBy < Infinity;
      const byServer = endsInTime ? undefined : claim?.seats.find((each) => each.pool === pool)?.byServer;
      const limits = pool.byCount.size === 0 ? undefined : policy.limits.counting(request);
      if (byServer === undefined && !limits?.length) continue;
      const aside = known ?? { pool, seats: byServer && { claim: claim as Claim, byServer }, counts: [] };
      for (const limit of limits ?? []) {
        const counted = { pool, scope: limit.scope, name: countedName(limit, request) };
        const claimed = this.countClaim(counted, place);
        if (claimed && !aside.counts.some(({ count }) => isSameCount(count, counted))) aside.counts.push(claimed);
      }
      if (known === undefined && (aside.seats !== undefined || aside.counts.length > 0))
        found = [...(found ?? []), aside];
    }
    return found;
  }

  /** Of the first overdue job ahead of `place` that can use the pool's seats. A sleeping lane's cannot. */
  seatClaim(pool: PoolLine, place: Place): Claim | undefined {
    return this.firstClaim(pool.awake, place, ({ seats }) => seats.length > 0);
  }

  /** Of the first overdue job ahead of `place` that counts under one limit. */
  private countClaim(counted: Counted, place: Place): SetAside["counts"][number] | undefined {
    const isHere = (count: CountClaim): boolean => isSameCount(count, counted);
    const lanes = counted.pool.byCount.get(countKey(counted.scope, counted.name));
    const claim = lanes && this.firstClaim(lanes, place, ({ counts }) => counts.some(isHere));
    const seats = claim?.counts.filter(isHere).reduce((sum, count) => sum + count.seats, 0) ?? 0;
    return claim && { claim, count: { ...counted, seats } };
  }

  private firstClaim(lanes: OrderedList<Lane>, place: Place, isUseful: (claim: Claim) => boolean): Claim | undefined {
    const { now, overtakeMs } = this.reading;
    const first = lanes.first;
    if (first === undefined || !isAhead(first, place)) return undefined;
    this.searches ??= new Map();
    const search = this.searches.get(lanes) ?? { through: FRONT, claim: undefined };
    this.searches.set(lanes, search);
    while (search.claim === undefined) {
      const lane = lanes.after(search.through);
      if (lane === undefined || !isAhead(lane, place)) return undefined;
      if (now - lane.at < overtakeMs) {
        // The rest of its priority came later still.
        search.through = { priority: lane.priority, at: Infinity, serial: Infinity };
        continue;
      }
      search.through = lane.head;
      const claim = this.claim(lane);
      if (claim !== undefined && isUseful(claim)) search.claim = claim;
    }
    return isAhead(search.claim.job, place) ? search.claim : undefined;
  }

  private claim(lane: Lane): Claim | undefined {
    this.claims ??= new Map();
    if (!this.claims.has(lane)) {
      const countedAhead = (counted: Counted): number => this.countClaim(counted, lane)?.count.seats ?? 0;
      this.claims.set(lane, claimFor(this.reading, lane.head, countedAhead));
    }
    return this.claims.get(lane);
  }
}
