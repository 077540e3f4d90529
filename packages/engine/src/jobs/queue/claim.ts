import { conclude } from "../../decide/decide.ts";
import { countedName, isExceeded, limitCount } from "../../decide/limits.ts";
import { exclusionOf, steeringOf } from "../../decide/narrow.ts";
import { runPasses } from "../../decide/passes.ts";
import { layoutOf } from "../../decide/pool-layout.ts";
import { FRONT } from "../../ledger/ordered-list.ts";
import { Trial } from "../../ledger/trial.ts";
import { RequestFacts } from "../../match/request-facts.ts";
import { capacity, type Server, usedSeats } from "../../model/pool.ts";
import { type Job, minutesWaited } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import type { PoolLine } from "./lane.ts";

/** One of a pool's counts under a `Limit`. */
export interface Counted {
  pool: PoolLine;
  scope: string;
  name: string;
}

export function isSameCount(a: Counted, b: Counted): boolean {
  return a.pool === b.pool && a.scope === b.scope && a.name === b.name;
}

/** Seats counted there for an overdue job. */
export interface CountClaim extends Counted {
  seats: number;
}

/** Where one of its requests could go, were the pool empty. */
export interface Fit {
  pool: PoolLine;
  seats: number;
  servers: readonly number[];
}

/** What is set aside for a job once it is overdue. */
export interface Claim {
  job: Job;
  counts: CountClaim[];
  /** Both are empty where a limit stops the job, since no server's seats would help it. */
  fits: Fit[];
  /** For each pool, by server. */
  seats: { pool: PoolLine; byServer: number[] }[];
  /** Infinity where no time can be told. */
  startsBy: number;
}

/** The server of `fit` that will have room soonest, going by time limits; with none, the one that lacks least. */
function soonest({ pool: { ledger }, seats, servers }: Fit, taken: readonly number[]): { server: number; at: number } {
  const lacking = ledger.servers.map(() => Infinity);
  let server = servers[0] as number;
  for (const index of servers) {
    const state = ledger.servers[index] as Server;
    lacking[index] = usedSeats(state) + (taken[index] as number) + seats - capacity(state);
    if ((lacking[index] as number) < (lacking[server] as number)) server = index;
  }
  if ((lacking[server] as number) <= 0) return { server, at: -Infinity };
  const enough = ledger.endings.after(FRONT, ({ grant: { serverIndex, request } }) => {
    if (serverIndex < 0) return false;
    (lacking[serverIndex] as number) -= request.seats;
    return (lacking[serverIndex] as number) <= 0;
  });
  return enough ? { server: enough.grant.serverIndex, at: enough.at } : { server, at: Infinity };
}

function lessReturned({ ledger }: PoolLine, byServer: number[], by: number): void {
  ledger.endings.after(FRONT, ({ at, grant: { serverIndex, request } }) => {
    if (at <= by && serverIndex >= 0)
      byServer[serverIndex] = Math.max(0, (byServer[serverIndex] as number) - request.seats);
    return at > by;
  });
}

/**
 * Nothing for a job that could not use seats: one that fits no healthy server, or that a rule stops however many are free.
 * `countedAhead` gives the seats that are set aside under a limit for a job ahead of it.
 */
export function claimFor(
  { state, policy, now }: JobReading,
  job: Job,
  countedAhead: (counted: Counted) => number = () => 0,
): Claim | undefined {
  const { requests } = job.spec;
  const claim: Claim = { job, counts: [], fits: [], seats: [], startsBy: now };
  const exceeded: CountClaim[] = [];
  const trials: Trial[] = [];
  for (const request of requests) {
    const pool = state.listedPool(request);
    if (pool === undefined) return undefined;
    let trial = trials.find(({ ledger }) => ledger === pool.ledger);
    if (trial === undefined) {
      trial = new Trial(pool.ledger, policy, true);
      trials.push(trial);
      claim.seats.push({ pool, byServer: trial.reserved });
    }
    const situation = trial.situation(request, now, minutesWaited(job.at, now), "none");
    const facts = new RequestFacts(request, situation, now, policy.clock);
    const passes = runPasses(policy.index, facts);
    const decision = conclude(policy, facts, passes);
    if (decision.outcome !== "Admitted") return undefined;

    for (const { rule } of passes.matches) {
      const counted = new Map<string, CountClaim>();
      for (const limit of rule.limits) {
        const name = countedName(limit, request);
        const count = limitCount(limit, facts);
        const own = count.held - pool.ledger.held.count(limit.scope, name) + request.seats;
        if (!limit.borrow && own > count.allowed) return undefined;
        const entry = counted.get(limit.scope) ?? { pool, scope: limit.scope, name, seats: request.seats };
        counted.set(limit.scope, entry);
        if (isExceeded(limit, { ...count, held: count.held + countedAhead(entry) }, request.seats))
          exceeded.push(entry);
      }
      claim.counts.push(...counted.values());
    }

    const layout = layoutOf(situation.servers);
    const steering = steeringOf(passes.matches, layout);
    const servers = layout.everyServer.filter(
      (index) => exclusionOf(situation.servers[index] as Server, index, request.seats, steering) === undefined,
    );
    const fit = { pool, seats: request.seats, servers };
    const { server, at } = soonest(fit, trial.reserved);
    claim.fits.push(fit);
    claim.startsBy = Math.max(claim.startsBy, at);
    if (requests.length === 1) trial.reserve(server, request.seats);
    else trial.book(request, { ...decision, serverIndex: server });
  }

  if (exceeded.length > 0) {
    const isStopping = (count: CountClaim): boolean => exceeded.some((other) => isSameCount(other, count));
    return { job, counts: claim.counts.filter(isStopping), fits: [], seats: [], startsBy: Infinity };
  }
  if (claim.startsBy < Infinity)
    for (const { pool, byServer } of claim.seats) lessReturned(pool, byServer, claim.startsBy);
  return claim;
}
