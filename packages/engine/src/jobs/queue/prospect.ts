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
import type { Fit, Lane, Need } from "./lane.ts";

function findFits({ policy, now }: JobReading, lane: Lane): Fit[] | undefined {
  const { spec, at } = lane.head;
  const whatIfs = lane.pools.map(({ ledger }) => new WhatIf(ledger, policy, true));
  const sharesPool = lane.pools.length < lane.needs.length;
  const fits: Fit[] = [];
  for (const [index, { pool, seats }] of lane.needs.entries()) {
    const request = spec.requests[index] as SeatRequest;
    const whatIf = whatIfs[lane.pools.indexOf(pool)] as WhatIf;
    const situation = whatIf.situation(request, now, minutesWaited(at, now), "none");
    const facts = new RequestFacts(request, situation, now, policy.clock);
    const passes = runPasses(policy.index, facts);
    const decision = conclude(policy, facts, passes);
    if (decision.outcome !== "Admitted") return undefined;

    const limits = passes.matches
      .flatMap(({ rule }): CompiledLimit[] => rule.limits)
      .map((limit) => {
        const name = countedName(limit, request);
        const { held, allowed } = limitCount(limit, facts);
        return { limit, name, allowed, ownBefore: held - pool.ledger.count(limit.scope, name) };
      });
    const isTooLarge = ({ limit, name, allowed, ownBefore }: Fit["limits"][number]): boolean =>
      !limit.borrow && pool.ledger.heldOutside.count(limit.scope, name) + ownBefore + seats > allowed;
    if (limits.some(isTooLarge)) return undefined;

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
 * Where each request of the lane's first job could go, were Usher to hold no server's seats. Nothing for a job that could
 * not use seats: one that fits no healthy server, is larger than a limit less the outside checkouts under it, or that a rule stops however many are free.
 */
export function prospect(reading: JobReading, lane: Lane): readonly Fit[] | undefined {
  let stock = 0;
  for (let index = 0; index < lane.needs.length; index++) stock += (lane.needs[index] as Need).pool.stockChanges;
  if (lane.prospect?.stock !== stock || lane.changesUnaided) lane.prospect = { stock, fits: findFits(reading, lane) };
  return lane.prospect.fits;
}
