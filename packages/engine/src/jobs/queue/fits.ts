import type { CompiledLimit } from "../../decide/compile-rule.ts";
import { conclude } from "../../decide/decide.ts";
import { countedName, limitCount } from "../../decide/limits.ts";
import { mergeSteering, serversLeft } from "../../decide/narrow.ts";
import { runPasses } from "../../decide/passes.ts";
import { poolLayout } from "../../decide/pool-layout.ts";
import { WhatIf } from "../../ledger/what-if.ts";
import { RequestFacts } from "../../match/request-facts.ts";
import type { SeatRequest } from "../../model/request.ts";
import { minutesWaited } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { nextClockChange } from "./clock-changes.ts";
import type { Fit, Need, Waiter } from "./lane.ts";

function findFits({ policy, now }: JobReading, { job, at, needs, lane }: Waiter): Fit[] | undefined {
  const { pools } = lane.jobClass;
  const whatIfs = pools.map(({ ledger }) => new WhatIf(ledger, policy, true));
  const sharesPool = pools.length < needs.length;
  const fits: Fit[] = [];
  for (const [index, { pool, seats }] of needs.entries()) {
    const request = job.spec.requests[index] as SeatRequest;
    const whatIf = whatIfs[pools.indexOf(pool)] as WhatIf;
    const situation = whatIf.situation(request, now, minutesWaited(at, now), "none");
    const facts = new RequestFacts(request, situation, now, policy.clock);
    const passes = runPasses(policy, facts);
    const decision = conclude(policy, facts, passes);
    if (decision.outcome !== "Admitted") return undefined;

    const limits = passes.matches
      .flatMap(({ rule }): CompiledLimit[] => rule.limits)
      .map((limit) => {
        const { held, allowed } = limitCount(limit, facts);
        return { limit, allowed, ownBefore: held - pool.ledger.count(limit.scope, countedName(limit, request)) };
      });
    if (limits.some(({ limit, allowed, ownBefore }) => !limit.borrow && ownBefore + seats > allowed)) return undefined;

    const layout = poolLayout(situation.servers);
    const steering = mergeSteering(passes.matches, layout);
    // Requests to one pool are known to fit together only where they were just placed.
    const servers = sharesPool ? [decision.serverIndex] : serversLeft(situation.servers, seats, steering, layout);
    fits.push({ pool, seats, servers, limits });
    if (sharesPool) whatIf.book(request, decision);
  }
  return fits;
}

/**
 * Where each of a job's needs could be met, were Usher to hold no server's seats. Nothing for a job that could
 * not use seats: one that fits no healthy server, is larger than a limit, or that a rule stops however many are free.
 * The answer is that of its whole class, unless the class reads the user's seats.
 */
export function fitsOf(reading: JobReading, waiter: Waiter): readonly Fit[] | undefined {
  const { jobClass } = waiter.lane;
  if (jobClass.readsUserSeats || jobClass.readsRate) return findFits(reading, waiter);
  const { policy, now } = reading;
  let stock = 0;
  for (let index = 0; index < waiter.needs.length; index++) stock += (waiter.needs[index] as Need).pool.stockChanges;
  if (jobClass.knownFits?.stock !== stock || jobClass.knownFits.until <= now) {
    const until = jobClass.readsClock ? nextClockChange(policy, now) : Infinity;
    jobClass.knownFits = { stock, until, fits: findFits(reading, waiter) };
  }
  return jobClass.knownFits.fits;
}
