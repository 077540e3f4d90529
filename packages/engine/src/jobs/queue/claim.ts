import { countedName, isExceeded } from "../../decide/limits.ts";
import { FRONT, type Place } from "../../ledger/ordered-list.ts";
import { addressOf, type CountedServer, capacity, usedSeats } from "../../model/pool.ts";
import type { Job } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { fitsOf } from "./fits.ts";
import type { Fit, Lane, Need, PoolState } from "./pool-state.ts";

/** One running total of a `Limit` in a pool. `name` is the user or project, if the limit is for each. */
export interface Counter {
  pool: PoolState;
  scope: string;
  name: string;
}

export interface CounterClaim extends Counter {
  seats: number;
}

/** What is set aside for a job once it is overdue. */
export interface Claim {
  job: Job;
  counts: readonly CounterClaim[];
  /** Empty where a limit stops the job. */
  pools: readonly PoolState[];
  /** For each of those pools, by server. */
  seats: readonly (readonly number[])[];
  /** Infinity where no time can be told. */
  startsBy: number;
}

const NONE: readonly never[] = [];

export function isSameCounter(a: Counter, b: Counter): boolean {
  return a.pool === b.pool && a.scope === b.scope && a.name === b.name;
}

/** Tells how many seats are set aside under a counter for the jobs ahead of a place. */
export interface ClaimsAhead {
  seatsSetAside(counter: Counter, place: Place): number;
}

/** Adds the fit's seats to the server that will have room soonest, or else that lacks least, and says which and when. */
function takeSoonest(
  { pool: { ledger }, seats }: Fit,
  servers: readonly number[],
  taken: number[],
): { server: CountedServer; at: number } {
  let server = -1;
  let least = Infinity;
  for (const index of servers) {
    const lacking = shortfall(ledger.servers[index] as CountedServer, (taken[index] as number) + seats);
    if (lacking >= least) continue;
    least = lacking;
    server = index;
  }
  let at = least <= 0 ? -Infinity : Infinity;
  if (least > 0 && ledger.endings.size > 0) {
    const lacking = ledger.servers.map((each, index) =>
      servers.includes(index) ? shortfall(each, (taken[index] as number) + seats) : Infinity,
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
  return { server: ledger.servers[server] as CountedServer, at };
}

/** How many seats the server is short of. Zero or less where they fit. */
function shortfall(server: CountedServer, seats: number): number {
  return usedSeats(server) + seats - capacity(server);
}

/** Seats that running jobs will have returned by then need not be set aside. */
function subtractReturned({ ledger }: PoolState, taken: number[], by: number): void {
  ledger.endings.after(FRONT, ({ at, grant: { serverIndex, request } }) => {
    if (at <= by && serverIndex >= 0) taken[serverIndex] = Math.max(0, (taken[serverIndex] as number) - request.seats);
    return at > by;
  });
}

/**
 * The job's seats under each of its limits; if it exceeds some now, under those alone.
 * Nothing if it is larger than a limit less the outside checkouts under it.
 */
function countUnderLimits(
  lane: Lane,
  fits: readonly Fit[],
  ahead: ClaimsAhead,
): { counts: CounterClaim[]; isStopped: boolean } | undefined {
  const counts: CounterClaim[] = [];
  const exceeded: CounterClaim[] = [];
  const isFirst = lane.overdueLists.every(({ first }) => first === lane);
  for (const [index, { pool, seats, limits }] of fits.entries()) {
    for (const { limit, allowed, earlierSeats } of limits) {
      const { scope, borrow } = limit;
      const name = countedName(limit, (lane.head.needs[index] as Need).request);
      if (!borrow && pool.ledger.held.outside.count(scope, name) + earlierSeats + seats > allowed) return undefined;
      const wanted = { pool, scope, name, seats: 0 };
      const count = counts.find((other) => isSameCounter(other, wanted)) ?? wanted;
      if (count === wanted) counts.push(count);
      count.seats = earlierSeats + seats;
      const held =
        pool.ledger.held.count(scope, name) + earlierSeats + (isFirst ? 0 : ahead.seatsSetAside(count, lane));
      if (isExceeded(limit, { held, allowed }, seats) && !exceeded.includes(count)) exceeded.push(count);
    }
  }
  return exceeded.length > 0 ? { counts: exceeded, isStopped: true } : { counts, isStopped: false };
}

const UNLIMITED = { counts: NONE, isStopped: false };

/** What is set aside for the first job of an overdue lane. Nothing if it could not use seats. */
export function claimFor(reading: JobReading, lane: Lane, ahead: ClaimsAhead): Claim | undefined {
  const { job } = lane.head;
  const fits = fitsOf(reading, lane.head);
  const limited = fits && (lane.overdueLists.length === 0 ? UNLIMITED : countUnderLimits(lane, fits, ahead));
  if (fits === undefined || limited === undefined) return undefined;
  const { counts, isStopped } = limited;
  // No server's seats would help a job that a limit stops.
  if (isStopped) return { job, counts, pools: NONE, seats: NONE, startsBy: Infinity };

  const { pools } = lane.jobClass;
  const seats = pools.map(({ ledger }) => ledger.servers.map(() => 0));
  let startsBy = reading.now;
  const chosen: CountedServer[] = [];
  // Backwards: a drawn-on pool comes after its product and is the scarce one, so it should choose the server.
  for (let index = fits.length - 1; index >= 0; index--) {
    const fit = fits[index] as Fit;
    const lead = fit.sameServerAs ?? index;
    const servers = chosen[lead] ? [fit.pool.ledger.serverIndexOf(addressOf(chosen[lead]))] : fit.servers;
    const { server, at } = takeSoonest(fit, servers, seats[pools.indexOf(fit.pool)] as number[]);
    chosen[lead] = server;
    startsBy = Math.max(startsBy, at);
  }
  if (startsBy < Infinity)
    for (const [index, pool] of pools.entries()) subtractReturned(pool, seats[index] as number[], startsBy);
  return { job, counts, pools, seats, startsBy };
}
