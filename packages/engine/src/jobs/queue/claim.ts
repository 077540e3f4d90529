import { isExceeded } from "../../decide/limits.ts";
import { FRONT, type Place } from "../../ledger/ordered-list.ts";
import { capacity, type Server, usedSeats } from "../../model/pool.ts";
import type { JobReading } from "../job-state.ts";
import type { Claim, CountClaim, Counted, Fit, Lane, PoolLine } from "./lane.ts";
import { prospect } from "./prospect.ts";

const NONE: readonly never[] = [];

export function isSameCount(a: Counted, b: Counted): boolean {
  return a.pool === b.pool && a.scope === b.scope && a.name === b.name;
}

/** Who knows what is set aside under a limit for the jobs ahead of a place. */
export interface ClaimsAhead {
  seatsCounted(counted: Counted, place: Place): number;
}

/** Adds the fit's seats to the server that will have room soonest, or else that lacks least, and says when that is. */
function takeSoonest({ pool: { ledger }, seats, servers }: Fit, taken: number[]): number {
  let server = -1;
  let least = Infinity;
  for (const index of servers) {
    const lacking = lack(ledger.servers[index] as Server, (taken[index] as number) + seats);
    if (lacking >= least) continue;
    least = lacking;
    server = index;
  }
  let at = least <= 0 ? -Infinity : Infinity;
  if (least > 0 && ledger.endings.size > 0) {
    const lacking = ledger.servers.map((each, index) =>
      servers.includes(index) ? lack(each, (taken[index] as number) + seats) : Infinity,
    );
    const enough = ledger.endings.after(FRONT, ({ grant: { serverIndex, request } }) => {
      if (serverIndex < 0) return false;
      (lacking[serverIndex] as number) -= request.seats;
      return (lacking[serverIndex] as number) <= 0;
    });
    server = enough?.grant.serverIndex ?? server;
    at = enough?.at ?? at;
  }
  (taken[server] as number) += seats;
  return at;
}

function lack(server: Server, seats: number): number {
  return usedSeats(server) + seats - capacity(server);
}

function lessReturned({ ledger }: PoolLine, taken: number[], by: number): void {
  ledger.endings.after(FRONT, ({ at, grant: { serverIndex, request } }) => {
    if (at <= by && serverIndex >= 0) taken[serverIndex] = Math.max(0, (taken[serverIndex] as number) - request.seats);
    return at > by;
  });
}

/** The job's seats under each of its limits; if it exceeds some now, under those alone. */
function countUnderLimits(
  lane: Lane,
  fits: readonly Fit[],
  ahead: ClaimsAhead,
): { counts: CountClaim[]; isStopped: boolean } {
  const counts: CountClaim[] = [];
  const exceeded: CountClaim[] = [];
  const isFirst = lane.countLists.every(({ first }) => first === lane);
  for (const { pool, seats, limits } of fits) {
    for (const { limit, name, allowed, ownBefore } of limits) {
      const wanted = { pool, scope: limit.scope, name, seats: 0 };
      const count = counts.find((other) => isSameCount(other, wanted)) ?? wanted;
      if (count === wanted) counts.push(count);
      count.seats = ownBefore + seats;
      const held = pool.ledger.count(limit.scope, name) + ownBefore + (isFirst ? 0 : ahead.seatsCounted(count, lane));
      if (isExceeded(limit, { held, allowed }, seats) && !exceeded.includes(count)) exceeded.push(count);
    }
  }
  return exceeded.length > 0 ? { counts: exceeded, isStopped: true } : { counts, isStopped: false };
}

/** What is set aside for the lane's first job once it is overdue. Nothing if it could not use seats. */
export function claimFor(reading: JobReading, lane: Lane, ahead: ClaimsAhead): Claim | undefined {
  const fits = prospect(reading, lane);
  if (fits === undefined) return undefined;
  const job = lane.head;
  const limited = lane.countLists.length === 0 ? undefined : countUnderLimits(lane, fits, ahead);
  const counts = limited?.counts ?? NONE;
  // No server's seats would help a job that a limit stops.
  if (limited?.isStopped) return { job, counts, pools: NONE, seats: NONE, startsBy: Infinity };

  const { pools } = lane;
  const seats = pools.map(({ ledger }) => ledger.servers.map(() => 0));
  let startsBy = reading.now;
  for (const fit of fits) startsBy = Math.max(startsBy, takeSoonest(fit, seats[pools.indexOf(fit.pool)] as number[]));
  if (startsBy < Infinity)
    for (const [index, pool] of pools.entries()) lessReturned(pool, seats[index] as number[], startsBy);
  return { job, counts, pools, seats, startsBy };
}
