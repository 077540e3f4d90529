import { addressOf, type Expiry, type Locale, type Pool, type PoolName, type Server } from "@usher/engine";
import { type Basis, type OnProgress, partialSetup } from "../basis.ts";
import { groupPools } from "../pool-groups.ts";
import { pickRows, rowsWhere } from "../request-rows.ts";
import { type Trust, trustJudge } from "../trust.ts";
import { describeObstacles } from "./obstacles.ts";
import { PoolSizer, replayGroup } from "./pool-sizer.ts";
import type { WaitTarget } from "./question.ts";
import { perYear } from "./yearly.ts";

interface OwnedSeats extends PoolName {
  /** The pool's first prepaid server, or else its first. */
  server: string;
  today: number;
  /** Of all the pool's servers, the soonest first. */
  expiries: (Expiry & { server: string })[];
}

export interface PoolRank extends OwnedSeats {
  seats: number | null;
  reason?: string;
  /** Today's seats less those needed. Negative for a shortage. */
  surplus: number | null;
  /** Today's wait at the target's percentile. Null if that request was never served. */
  waitMs: number | null;
  /** What metered use would cost a year with `seats`, beyond what it does today. */
  addedMeteredPerYear: number;
  trust: Trust;
}

export interface PoolRanking {
  /** The worst shortage first, the largest surplus last, and after them those with too little to go on. */
  pools: PoolRank[];
  /** Pools with seats that no job asked for. */
  unasked: OwnedSeats[];
  /** Of the history as a whole. */
  trust: Trust;
}

function ownedServer({ servers }: Pool): Server | undefined {
  return servers.find(({ costPerSeatHour }) => costPerSeatHour === 0) ?? servers[0];
}

function ownedSeats({ vendor, feature, servers }: Pool, server: Server): OwnedSeats {
  const expiries = servers.flatMap((each) =>
    (each.expiries ?? []).map((expiry) => ({ ...expiry, server: addressOf(each) })),
  );
  expiries.sort((a, b) => a.date.localeCompare(b.date));
  return { vendor, feature, server: addressOf(server), today: server.total, expiries };
}

function byNeed(a: PoolRank, b: PoolRank): number {
  const isThin = ({ trust }: PoolRank): number => Number(trust.level === "tooLittle");
  return isThin(a) - isThin(b) || (a.surplus ?? -Number.MAX_VALUE) - (b.surplus ?? -Number.MAX_VALUE);
}

/** Sizes every pool, each with the others as they are today. Only a pool's own group is replayed for it. */
export function rankPools(basis: Basis, target: WaitTarget, locale: Locale, onProgress?: OnProgress): PoolRanking {
  const { set, workload } = basis;
  const { groups, poolAt } = groupPools(workload.table, set.pools);
  const wholeSetup = partialSetup(basis);
  const judge = trustJudge(basis, locale);
  const work = groups.reduce((sum, { pools, rows }) => sum + pools.length * rows.length, 0);
  const todays = { outcome: new Uint8Array(workload.table.count), waitedMs: new Float64Array(workload.table.count) };
  const ranks: PoolRank[] = [];
  let done = 0;

  for (const group of groups) {
    const table = pickRows(workload.table, group.rows);
    const setup = { ...wholeSetup, pools: group.pools };
    const asItIs = replayGroup(table, setup);
    for (const [at, row] of group.rows.entries()) {
      todays.outcome[row] = asItIs.results.outcome[at] as number;
      todays.waitedMs[row] = asItIs.results.waitedMs[at] as number;
    }

    for (const pool of group.pools) {
      const server = ownedServer(pool);
      if (server === undefined) continue;
      const rows = rowsWhere(table, (row) => set.pools[poolAt[group.rows[row] as number] as number] === pool);
      const subject = { table, setup, pool, rows };
      const sizer: PoolSizer = new PoolSizer(subject, server, target, (varied, seats) => {
        onProgress?.((done + table.count * (1 - 0.75 ** sizer.readings.size)) / work);
        return seats === server.total ? asItIs : replayGroup(table, varied);
      });
      const seats = sizer.fewest();
      const now = sizer.read(server.total);
      const trust = judge({ table, rows, results: asItIs.results });
      ranks.push({
        ...ownedSeats(pool, server),
        seats,
        reason: seats === null ? describeObstacles(subject, server, sizer.atMost(), locale) : undefined,
        surplus: seats === null ? null : server.total - seats,
        waitMs: now.waitMs,
        addedMeteredPerYear: seats === null ? 0 : perYear(sizer.read(seats).cost - now.cost, trust.days),
        trust,
      });
      done += table.count;
    }
  }

  const asked = new Set(groups.flatMap(({ pools }) => pools));
  const unasked = set.pools.flatMap((pool) => {
    const server = asked.has(pool) ? undefined : ownedServer(pool);
    return server ? [ownedSeats(pool, server)] : [];
  });
  const rows = rowsWhere(workload.table, (row) => poolAt[row] !== -1);
  return { pools: ranks.sort(byNeed), unasked, trust: judge({ table: workload.table, results: todays, rows }) };
}
