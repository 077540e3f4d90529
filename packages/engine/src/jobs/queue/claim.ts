import { countedName, isExceeded } from "../../decide/limits.ts";
import { FRONT, type Place } from "../../ledger/ordered-list.ts";
import { addressOf, type CountedServer, capacity, usedSeats } from "../../model/pool.ts";
import type { Job } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { fitsOf } from "./fits.ts";
import type { Fit, Lane, Need, PoolLine } from "./lane.ts";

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

const NONE: readonly never[] = [];

export function isSameCount(a: Counted, b: Counted): boolean {
  return a.pool === b.pool && a.scope === b.scope && a.name === b.name;
}

/** Who knows what is set aside under a limit for the jobs ahead of a place. */
export interface ClaimsAhead {
  seatsCounted(counted: Counted, place: Place): number;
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
    const lacking = lack(ledger.servers[index] as CountedServer, (taken[index] as number) + seats);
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
  return { server: ledger.servers[server] as CountedServer, at };
}

function lack(server: CountedServer, seats: number): number {
  return usedSeats(server) + seats - capacity(server);
}

function lessReturned({ ledger }: PoolLine, taken: number[], by: number): void {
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
): { counts: CountClaim[]; isStopped: boolean } | undefined {
  const counts: CountClaim[] = [];
  const exceeded: CountClaim[] = [];
  const isFirst = lane.countLines.every(({ first }) => first === lane);
  for (const [index, { pool, seats, limits }] of fits.entries()) {
    for (const { limit, allowed, ownBefore } of limits) {
      const { scope, borrow } = limit;
      const name = countedName(limit, (lane.head.needs[index] as Need).request);
      if (!borrow && pool.ledger.heldOutside.count(scope, name) + ownBefore + seats > allowed) return undefined;
      const wanted = { pool, scope, name, seats: 0 };
      const count = counts.find((other) => isSameCount(other, wanted)) ?? wanted;
      if (count === wanted) counts.push(count);
      count.seats = ownBefore + seats;
      const held = pool.ledger.count(scope, name) + ownBefore + (isFirst ? 0 : ahead.seatsCounted(count, lane));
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
  const limited = fits && (lane.countLines.length === 0 ? UNLIMITED : countUnderLimits(lane, fits, ahead));
  if (fits === undefined || limited === undefined) return undefined;
  const { counts, isStopped } = limited;
  // No server's seats would help a job that a limit stops.
  if (isStopped) return { job, counts, pools: NONE, seats: NONE, startsBy: Infinity };

  const { pools } = lane.jobClass;
  const seats = pools.map(({ ledger }) => ledger.servers.map(() => 0));
  let startsBy = reading.now;
  const chosen: CountedServer[] = [];
  // From the back, so that a pool that is drawn on, which is the scarce one, chooses the server.
  for (let place = fits.length - 1; place >= 0; place--) {
    const fit = fits[place] as Fit;
    const lead = fit.sameServerAs ?? place;
    const servers = chosen[lead] ? [fit.pool.ledger.placeOf(addressOf(chosen[lead]))] : fit.servers;
    const { server, at } = takeSoonest(fit, servers, seats[pools.indexOf(fit.pool)] as number[]);
    chosen[lead] = server;
    startsBy = Math.max(startsBy, at);
  }
  if (startsBy < Infinity)
    for (const [index, pool] of pools.entries()) lessReturned(pool, seats[index] as number[], startsBy);
  return { job, counts, pools, seats, startsBy };
}
