import { type Locale, type Pool, poolLabel } from "@usher/engine";
import type { PoolDemand } from "@usher/simulator";
import { type Basis, type OnProgress, partialSetup } from "../basis.ts";
import { messages } from "../messages.ts";
import { groupPools, type PoolGroup } from "../pool-groups.ts";
import { pickRows, rowsWhere } from "../request-rows.ts";
import { type Trust, TrustJudge } from "../trust.ts";
import { PoolTrials, replayGroup, todaysTotals } from "./pool-trials.ts";
import { useByPool } from "./pool-use.ts";
import type { WaitTarget } from "./question.ts";
import { type OwnedPool, ownedPool, type PoolRenewal, renewPool } from "./renew-pool.ts";
import { isPrepaid } from "./server-sizer.ts";
import { unseenDemand } from "./unseen-demand.ts";

export interface Renewal {
  /** The worst shortage first, the largest surplus last, and after them those with too little to go on. */
  pools: PoolRenewal[];
  /** Pools that no request asked for and no poll watched. */
  unasked: OwnedPool[];
  /** Those that were asked for and are not in the inventory. */
  unknownPools: PoolDemand[];
  total: {
    /** A year, over the pools that have one. Null if none has. */
    saving: number | null;
    /** A sentence for each kind of pool that is not in it. */
    leftOut: string[];
  };
  /** Of the history as a whole. */
  trust: Trust;
}

function byNeed(a: PoolRenewal, b: PoolRenewal): number {
  const isThin = ({ trust }: PoolRenewal): number => Number(trust.level === "tooLittle");
  return isThin(a) - isThin(b) || (a.surplus ?? -Number.MAX_VALUE) - (b.surplus ?? -Number.MAX_VALUE);
}

function addUp({ pools, unasked, unknownPools }: Omit<Renewal, "total" | "trust">, locale: Locale): Renewal["total"] {
  const t = messages[locale];
  const savings = pools.flatMap(({ saving }) => saving ?? []);
  const unsaved = pools.filter(({ saving }) => saving === null);
  const advised = unsaved.filter(({ verdict }) => verdict !== "tooLittle");
  const leftOut = [
    ["unpriced", advised.filter(({ seats }) => seats !== null)],
    ["unmet", advised.filter(({ seats }) => seats === null)],
    ["tooLittle", unsaved.filter(({ verdict }) => verdict === "tooLittle")],
    ["unasked", unasked],
    ["unknown", unknownPools],
  ] as const;
  return {
    saving: savings.length === 0 ? null : savings.reduce((sum, saving) => sum + saving, 0),
    leftOut: leftOut
      .filter(([, named]) => named.length > 0)
      .map(([why, named]) => t.leftOut[why](t.some(named.map(poolLabel)))),
  };
}

/** Sizes every pool, each with the others as they are today. Only a pool's own group is replayed for it. */
export function planRenewal(basis: Basis, target: WaitTarget, locale: Locale, onProgress?: OnProgress): Renewal {
  const { set, workload } = basis;
  const { groups, poolAt } = groupPools(workload.table, set.pools, partialSetup(basis).policy);
  const wholeSetup = partialSetup(basis);
  const judge = new TrustJudge(basis, poolAt, locale);
  const asked = new Set(groups.flatMap(({ pools }) => pools));
  const idle = set.pools.filter((pool) => !asked.has(pool) && pool.servers.length > 0);
  function isPolled(pool: Pool): boolean {
    const { watched, outsideSeats } = judge.coverageOf(pool);
    return watched !== undefined || outsideSeats !== undefined;
  }
  const polled = idle.filter(isPolled).map((pool): PoolGroup => ({ pools: [pool], rows: new Uint32Array() }));
  const work = groups.reduce((sum, { pools, rows }) => sum + pools.length * rows.length, 0);
  const pools: PoolRenewal[] = [];
  let done = 0;

  for (const group of [...groups, ...polled]) {
    const table = pickRows(workload.table, group.rows);
    const setup = { ...wholeSetup, pools: group.pools };
    const asItIs = replayGroup(table, setup);
    const useOf = useByPool(basis, asItIs);
    for (const pool of group.pools.filter(({ servers }) => servers.length > 0)) {
      const rows = rowsWhere(table, (row) => set.pools[poolAt[group.rows[row] as number] as number] === pool);
      const subject = { table, setup, pool, rows };
      const today = todaysTotals(pool).join();
      const trials: PoolTrials = new PoolTrials(subject, pool.servers.filter(isPrepaid), target, (varied, totals) => {
        onProgress?.((done + table.count * (1 - 0.75 ** trials.count)) / Math.max(1, work));
        return totals.join() === today ? asItIs : replayGroup(table, varied);
      });
      const use = useOf(pool);
      const unseen = unseenDemand(subject, judge.coverageOf(pool), () => use.hoursFull);
      pools.push(renewPool(trials, { use, unseen, trust: judge.ofPool(pool, asItIs, rows) }, locale));
      done += table.count;
    }
  }

  const listed = {
    pools: pools.sort(byNeed),
    unasked: idle.filter((pool) => !isPolled(pool)).map(ownedPool),
    unknownPools: judge.unknownPools,
  };
  return { ...listed, total: addUp(listed, locale), trust: judge.ofAll() };
}
