import type { Place } from "../ledger/ordered-list.ts";
import { WhatIf } from "../ledger/what-if.ts";
import { type Admitted, type NoCapacity, type Refusal, UNKNOWN_POOL } from "../model/decision.ts";
import { type CountedServer, headroom } from "../model/pool.ts";
import type { LimitsEnforced, SeatRequest } from "../model/request.ts";
import type { Verdict } from "./events.ts";
import { type Job, type JobSpec, minutesWaited } from "./job.ts";
import type { JobReading } from "./job-state.ts";
import type { Claim } from "./queue/claim.ts";
import type { PoolState } from "./queue/pool-state.ts";
import { roomBeside, type SetAside, type SetAsideFinder, seatsClaimed } from "./queue/set-aside.ts";
import { Trial } from "./trial.ts";

/** A job as it is decided. */
export interface Asking {
  spec: JobSpec;
  place: Place;
  /** A new job's requests count towards their pools' rates; a waiting job's have been counted. */
  isNew: boolean;
  limits: LimitsEnforced;
  /** Requests that hold seats already are not decided again. */
  grants: Job["grants"] | undefined;
  /** For a caller that only needs to know whether it is admitted. */
  stopsAtFirstRefusal?: boolean;
}

export function refusalIn(verdicts: readonly Verdict[]): Refusal | undefined {
  const decision = verdicts[verdicts.length - 1]?.decision;
  return decision === undefined || decision.outcome === "Admitted" ? undefined : decision;
}

/** Decides in order, each request seeing those before it, up to the refusal that is the job's: a final one before a lack of seats. */
function decideInOrder(
  reading: JobReading,
  asking: Asking,
  whatIfs: WhatIf[] | undefined,
  keepsSituation: boolean,
): Verdict[] {
  const { state, now } = reading;
  const { spec, limits, grants } = asking;
  const { requests } = spec;
  const trial = new Trial(reading, minutesWaited(spec.askedAt, now), limits, whatIfs);
  let verdicts: Verdict[] | undefined;
  let throughFirstLack = 0;
  for (let index = 0; index < requests.length; index++) {
    if (grants?.[index] !== undefined) continue;
    const request = requests[index] as SeatRequest;
    const ledger = state.listedPool(request)?.ledger;
    const situation = ledger && trial.situation(ledger, request);
    const decision = ledger && situation ? trial.decide(ledger, request, situation) : UNKNOWN_POOL;
    const verdict = {
      index,
      decision,
      serverId: decision.outcome === "Admitted" ? ledger?.servers[decision.serverIndex]?.id : undefined,
      situation: keepsSituation && ledger && situation ? trial.pack(ledger, request, situation) : undefined,
    };
    if (verdicts === undefined) verdicts = [verdict];
    else verdicts.push(verdict);
    if (ledger === undefined || decision.outcome === "PolicyDenied" || decision.outcome === "UnknownPool")
      return verdicts;
    if (decision.outcome === "NoCapacity") {
      if (asking.stopsAtFirstRefusal) return verdicts;
      throughFirstLack ||= verdicts.length;
    }
    if (index < requests.length - 1) trial.book(ledger, request, decision, asking.isNew);
  }
  if (verdicts === undefined) return [];
  return throughFirstLack > 0 && throughFirstLack < verdicts.length ? verdicts.slice(0, throughFirstLack) : verdicts;
}

function withSetAside({ policy }: JobReading, { pool, seats, counts }: SetAside): WhatIf {
  const whatIf = new WhatIf(pool.ledger, policy);
  if (seats) for (const [server, count] of seatsClaimed(seats, pool).entries()) whatIf.reserve(server, count);
  for (const { count } of counts) whatIf.count(count.scope, count.name, count.seats);
  return whatIf;
}

/** Whether these placements take none of the seats set aside. */
function leavesAlone(
  { state }: JobReading,
  { requests }: JobSpec,
  verdicts: Verdict[],
  { pool, seats }: SetAside,
): boolean {
  const taken = seats ? [...seatsClaimed(seats, pool)] : [];
  return (
    seats === undefined ||
    verdicts.every(({ index, decision }) => {
      const request = requests[index] as SeatRequest;
      const { serverIndex, drawn = [] } = decision as Admitted;
      const parts = [{ feature: request.feature, seats: request.seats, serverIndex }, ...drawn];
      const here = parts.find(({ feature }) => state.pool({ vendor: request.vendor, feature }) === pool);
      if (here === undefined) return true;
      (taken[here.serverIndex] as number) += here.seats;
      return (taken[here.serverIndex] as number) <= headroom(pool.ledger.servers[here.serverIndex] as CountedServer);
    })
  );
}

function setAsideFor(
  claim: Claim | undefined,
  ruleId: string | undefined,
  { index, decision, situation }: Verdict,
  drawnOn?: string,
): Verdict {
  const { matchedRuleIds } = decision;
  const refusal: NoCapacity = {
    outcome: "NoCapacity",
    cause: "setAside",
    decidedBy: ruleId,
    matchedRuleIds,
    forJob: claim?.job.spec.id,
    drawnOn,
  };
  return { index, decision: refusal, serverId: undefined, situation };
}

/** Seats set aside are not in use, so whatever they provoke, a `Deny` included, is only a reason to wait. */
function blame(aside: SetAside | undefined, provoked: Refusal, plain: Verdict): Verdict {
  const ruleId = provoked.outcome === "NoCapacity" && provoked.limit ? provoked.ruleId : undefined;
  const underLimit = ruleId ? aside?.counts.find(({ count }) => count.scope.startsWith(`${ruleId}/`)) : undefined;
  return setAsideFor(
    underLimit?.claim ?? aside?.seats ?? aside?.counts[0]?.claim,
    underLimit && ruleId,
    plain,
    provoked.drawnOn,
  );
}

/** The verdicts on a job's requests: all admitted, or ending in the refusal that is the job's. Changes nothing. */
export function decideJob(reading: JobReading, asking: Asking, finder: SetAsideFinder): Verdict[] {
  const { spec } = asking;
  const plain = decideInOrder(reading, asking, undefined, reading.keepsSituation?.(spec.id) ?? false);
  if (reading.state.queue.size === 0 || refusalIn(plain) !== undefined) return plain;
  const asides = finder.setAsideFrom(spec, asking.place);
  if (asides === undefined || plain.every(({ decision }) => (decision as Admitted).fitsReservation)) return plain;

  // The usual case, which takes no second decision.
  const { pool, seats } = asides[0] as SetAside;
  const first = spec.requests[0] as SeatRequest;
  if (
    spec.requests.length === 1 &&
    seats &&
    first.feature === pool.ledger.feature &&
    first.seats > roomBeside(seats, pool)
  )
    return [setAsideFor(seats, undefined, plain[0] as Verdict)];

  const beside = decideInOrder(
    reading,
    { ...asking, stopsAtFirstRefusal: true },
    asides.map((aside) => withSetAside(reading, aside)),
    false,
  );
  const provoked = refusalIn(beside);
  if (provoked !== undefined) {
    const last = plain[beside.length - 1] as Verdict;
    const { vendor, feature } = spec.requests[last.index] as SeatRequest;
    const pool = reading.state.pool({ vendor, feature: provoked.drawnOn ?? feature });
    const aside = asides.find((each) => each.pool === pool) ?? asides[0];
    return [...plain.slice(0, beside.length - 1), blame(aside, provoked, last)];
  }
  // Seats set aside must not push a job onto a dearer server while its own choice has room.
  const taken = asides.flatMap((aside) => (leavesAlone(reading, spec, plain, aside) ? [] : aside.pool));
  if (taken.length === 0) return plain;
  const pools = spec.requests.map((request) => reading.state.pool(request));
  const movesAsOne = pools.some(({ ledger }) => ledger.draws.length > 0);
  return plain.map((verdict, place) =>
    movesAsOne || taken.includes(pools[verdict.index] as PoolState)
      ? { ...(beside[place] as Verdict), situation: verdict.situation }
      : verdict,
  );
}
