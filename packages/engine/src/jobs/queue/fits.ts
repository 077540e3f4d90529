import { serversLeftBy } from "../../decide/decide.ts";
import { countedName, limitCount } from "../../decide/limits.ts";
import { runPasses } from "../../decide/passes.ts";
import { RequestFacts } from "../../match/request-facts.ts";
import { addressOf, type CountedServer } from "../../model/pool.ts";
import { minutesWaited } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { Trial } from "../trial.ts";
import { nextClockChange } from "./clock-changes.ts";
import type { Fit, Need, Waiter } from "./pool-state.ts";

/** Nothing if the need is larger than one of its limits. */
function fitOf({ policy, now }: JobReading, trial: Trial, { pool, seats, request, profile }: Need): Fit | undefined {
  const facts = new RequestFacts(request, trial.situation(pool.ledger, request), now, policy.clock);
  const passes = runPasses(policy, facts, profile.rules);
  const limits = passes.matches
    .flatMap(({ rule }) => rule.limits)
    .map((limit) => {
      const { held, allowed } = limitCount(limit, facts);
      return { limit, allowed, earlierSeats: held - pool.ledger.held.count(limit.scope, countedName(limit, request)) };
    });
  if (limits.some(({ limit, allowed, earlierSeats }) => !limit.borrow && earlierSeats + seats > allowed))
    return undefined;
  return { pool, seats, servers: serversLeftBy(facts, passes), sameServerAs: undefined, limits };
}

function addressesOf({ pool, servers }: Fit): string[] {
  return servers.map((server) => addressOf(pool.ledger.servers[server] as CountedServer));
}

function findFits(reading: JobReading, { job, at, needs, lane }: Waiter): Fit[] | undefined {
  const trial = new Trial(reading, minutesWaited(at, reading.now), "none", undefined, true);
  const sharesPool = lane.jobClass.pools.length < needs.length;
  const fits: Fit[] = [];
  for (const [index, request] of job.spec.requests.entries()) {
    const { ledger } = reading.state.pool(request);
    const decision = trial.decide(ledger, request, trial.situation(ledger, request));
    if (decision.outcome !== "Admitted") return undefined;
    const parts = needs.filter((need) => need.index === index).map((need) => fitOf(reading, trial, need));
    if (!parts.every((part) => part !== undefined)) return undefined;

    if (sharesPool || parts.length > 1) {
      const isOpen = (address: string): boolean =>
        parts.every(({ pool, servers }) => servers.includes(pool.ledger.serverIndexOf(address)));
      // Requests to one pool are known to fit together only where they were just placed.
      const shared = sharesPool ? [decision.server] : addressesOf(parts[0] as Fit).filter(isOpen);
      for (const part of parts) part.servers = shared.map((address) => part.pool.ledger.serverIndexOf(address));
      for (const part of parts.slice(1)) part.sameServerAs = fits.length;
    }
    fits.push(...parts);
    if (sharesPool) trial.book(ledger, request, decision, false);
  }
  return fits;
}

/**
 * Where each of a job's needs could be met, were Usher to hold no server's seats. Nothing for a job that could
 * not use seats: one that fits no healthy server, is larger than a limit, or that a rule stops however many are free.
 */
export function fitsOf(reading: JobReading, waiter: Waiter): readonly Fit[] | undefined {
  const { jobClass } = waiter.lane;
  if (!jobClass.hasStableFits) return findFits(reading, waiter);
  const { policy, now } = reading;
  // Versions only rise, so their sum changes when any of them does.
  let version = 0;
  for (let index = 0; index < waiter.needs.length; index++)
    version += (waiter.needs[index] as Need).pool.inventoryVersion;
  if (jobClass.cachedFits?.version !== version || jobClass.cachedFits.until <= now) {
    const until = jobClass.readsClock ? nextClockChange(policy, now) : Infinity;
    jobClass.cachedFits = { version, until, fits: findFits(reading, waiter) };
  }
  return jobClass.cachedFits.fits;
}
