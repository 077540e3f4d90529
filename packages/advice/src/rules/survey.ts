import {
  addressOf,
  capacity,
  comparesOf,
  compilePolicy,
  drawnRequest,
  isSamePool,
  matchingRuleIds,
  NO_POOL,
  type Pool,
  type Reservation,
  RULE_SET,
  type Rule,
  statusAt,
} from "@usher/engine";
import {
  costAt,
  foundNoSeat,
  isAdmitted,
  isOutside,
  OUTCOME_CODES,
  type ReplayTables,
  type ResultTable,
  requestAt,
} from "@usher/simulator";
import type { Basis } from "../basis.ts";
import type { PoolCoverage } from "../pool-coverage.ts";
import type { PoolInGroup, Site } from "../site.ts";
import type { PoolSurvey } from "./ideas.ts";

/** For each reservation, the seats that its owners held as each of their jobs got seats. */
function ownersLevels(
  basis: Basis,
  subject: PoolInGroup,
  results: ResultTable,
  reservations: Reservation[],
): Float64Array[] {
  const { table, pool, rows, seatsAt } = subject;
  const { start, timeZone } = basis.conditions;
  // Denials of one priority all run, and need no server, so the engine names every owner.
  const rules = reservations.map(
    ({ when }, at): Rule => ({
      id: `${at}`,
      ruleSet: RULE_SET,
      when,
      then: [{ kind: "Deny", params: {} }],
      priority: 0,
      enabled: true,
    }),
  );
  const policy = compilePolicy({ rules, reservations: [], lists: basis.set.lists, timeZone });
  const changes = reservations.map((): [atMs: number, seats: number][] => []);
  for (const row of rows) {
    const request = requestAt(table, row);
    // Owners who went without wanted their seats all the same.
    const fromMs = request.atMs + (isAdmitted(results, row) ? (results.waitedMs[row] as number) : 0);
    const toMs = fromMs + request.queueMs + (request.durationMs ?? Infinity);
    const here = drawnRequest(request, pool.feature, seatsAt(row));
    for (const id of matchingRuleIds(policy, here, NO_POOL, start)) {
      changes[Number(id)]?.push([fromMs, here.seats], [toMs, -here.seats]);
    }
  }
  return changes.map((list) => {
    const levels: number[] = [];
    let held = 0;
    for (const [, seats] of list.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
      held += seats;
      if (seats > 0) levels.push(held);
    }
    return Float64Array.from(levels).sort();
  });
}

/** A reservation looks idle, and is not, if the history predates it, lacks its desktops or cannot tell its owners. */
function reservationsToJudge({ set, workload, conditions }: Basis, pool: Pool, coverage: PoolCoverage): Reservation[] {
  if (coverage.outsideSeats !== undefined) return [];
  const { missingFacts, spanMs } = workload.profile;
  const isBlind = ({ when }: Reservation): boolean =>
    [...comparesOf(when)].some(({ compare }) => compare.fact === "userSeats" || missingFacts.includes(compare.fact));
  const wasInEffect = (reservation: Reservation): boolean =>
    [0, spanMs].every((atMs) => statusAt(reservation, conditions.start + atMs) === "enabled");
  return set.reservations.filter((each) => isSamePool(each, pool) && wasInEffect(each) && !isBlind(each));
}

function withDraws(site: Site, pool: Pool): Pool {
  const servers = pool.servers.map((server) => {
    let [total, costPerSeatHour] = [capacity(server), server.costPerSeatHour];
    for (const [drawn, seats] of site.drawsOf(pool)) {
      const same = drawn.servers.find((each) => addressOf(each) === addressOf(server));
      total = Math.min(total, same ? Math.floor(capacity(same) / seats) : 0);
      costPerSeatHour += seats * (same?.costPerSeatHour ?? 0);
    }
    return { ...server, total, costPerSeatHour };
  });
  return { ...pool, servers };
}

/** `today` is the pool's group under today's rules. */
export function surveyPool(site: Site, subject: PoolInGroup, today: ReplayTables, coverage: PoolCoverage): PoolSurvey {
  const { table, pool, rows, poolOf } = subject;
  const { results } = today;
  const jobs = rows.filter((row) => !isOutside(table, row));
  const ownJobs = jobs.filter((row) => poolOf(row) === pool);
  const isPaid = (row: number): boolean => poolOf(row) === pool && isAdmitted(results, row) && costAt(today, row) > 0;
  const isContended = jobs.some(
    (row) => (results.waitedMs[row] as number) > 0 || results.outcome[row] === OUTCOME_CODES.NoCapacity,
  );
  const reservations = isContended ? reservationsToJudge(site.basis, pool, coverage) : [];
  const levels = reservations.length > 0 ? ownersLevels(site.basis, subject, results, reservations) : [];
  return {
    pool: withDraws(site, pool),
    hasOwnSeats: pool.servers.every(({ total }) => total !== undefined),
    isContended,
    paysMetered: ownJobs.length > 0 && rows.some(isPaid),
    turnsDesktopsAway: rows.some((row) => isOutside(table, row) && foundNoSeat(results, row)),
    hasSeveralUsers: jobs.some((row) => table.user[row] !== table.user[jobs[0] as number]),
    largestRequest: ownJobs.reduce((largest, row) => Math.max(largest, table.seats[row] as number), 0),
    reservations: reservations.map((reservation, at) => ({ reservation, levels: levels[at] as Float64Array })),
  };
}
