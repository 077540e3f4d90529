import {
  comparesOf,
  compilePolicy,
  matchingRuleIds,
  NO_POOL,
  type Pool,
  PoolMap,
  type Reservation,
  RULE_SET,
  type Rule,
  statusAt,
} from "@usher/engine";
import { foundNoSeat, isAdmitted, isOutside, OUTCOME_CODES, type ResultTable, requestAt } from "@usher/simulator";
import type { Basis } from "../basis.ts";
import { coverageByPool } from "../pool-coverage.ts";
import type { PoolSurvey } from "./ideas.ts";

/** For each reservation, the seats that its owners held as each of their jobs got seats. */
function ownersLevels(basis: Basis, results: ResultTable, rows: number[], reservations: Reservation[]): Float64Array[] {
  const { table } = basis.workload;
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
    for (const id of matchingRuleIds(policy, request, NO_POOL, start)) {
      changes[Number(id)]?.push([fromMs, request.seats], [toMs, -request.seats]);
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
function reservationsToJudge({ set, workload: { profile }, conditions }: Basis): PoolMap<Reservation[]> {
  const byPool = new PoolMap<Reservation[]>();
  const coverageOf = coverageByPool(profile);
  for (const reservation of set.reservations) {
    if (coverageOf(reservation).outsideSeats !== undefined) continue;
    const isBlind = [...comparesOf(reservation.when)].some(
      ({ compare }) => compare.fact === "userSeats" || profile.missingFacts.includes(compare.fact),
    );
    const wasInEffect = [0, profile.spanMs].every(
      (atMs) => statusAt(reservation, conditions.start + atMs) === "enabled",
    );
    if (wasInEffect && !isBlind) byPool.set(reservation, [...(byPool.get(reservation) ?? []), reservation]);
  }
  return byPool;
}

/** `results` are those under today's rules, and `poolAt` gives each row's pool in the basis. */
export function surveyPools(basis: Basis, results: ResultTable, poolAt: Int32Array): Map<Pool, PoolSurvey> {
  const { table } = basis.workload;
  const { pools } = basis.set;
  const servers = pools.flatMap((pool) => pool.servers);
  const rowsByPool = pools.map((): number[] => []);
  for (let row = 0; row < table.count; row++) rowsByPool[poolAt[row] as number]?.push(row);
  const judged = reservationsToJudge(basis);

  return new Map(
    pools.map((pool, position) => {
      const rows = rowsByPool[position] as number[];
      const jobs = rows.filter((row) => !isOutside(table, row));
      const isContended = jobs.some(
        (row) => (results.waitedMs[row] as number) > 0 || results.outcome[row] === OUTCOME_CODES.NoCapacity,
      );
      const reservations = (isContended && judged.get(pool)) || [];
      const levels = reservations.length > 0 ? ownersLevels(basis, results, rows, reservations) : [];
      const survey = {
        pool,
        isContended,
        paysMetered:
          jobs.length > 0 &&
          rows.some((row) => isAdmitted(results, row) && servers[results.detail[row] as number]?.costPerSeatHour !== 0),
        turnsDesktopsAway: rows.some((row) => isOutside(table, row) && foundNoSeat(results, row)),
        hasSeveralUsers: jobs.some((row) => table.user[row] !== table.user[jobs[0] as number]),
        largestRequest: jobs.reduce((largest, row) => Math.max(largest, table.seats[row] as number), 0),
        reservations: reservations.map((reservation, at) => ({ reservation, levels: levels[at] as Float64Array })),
      };
      return [pool, survey];
    }),
  );
}
