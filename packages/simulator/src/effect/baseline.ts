import { PoolMap, type PoolName } from "@usher/engine";
import type { Figures } from "../figures.ts";
import { type Replayed, type ReplayOptions, replay, replayChange } from "../replay.ts";
import { type Conditions, setupFor } from "../report.ts";
import { poolCodeAt, type RequestTable, textAt } from "../request-table.ts";
import type { ReplayPolicy } from "../setup.ts";
import { type ReplayTables, totalsByPool, totalsOf } from "../totals.ts";
import type { Workload } from "../workload.ts";

export interface AskedPool extends PoolName {
  code: number;
  rows: number[];
}

/** One replay, whose figures are worked out when they are first read. */
export class Played {
  #whole: Figures | undefined;
  #byPool: PoolMap<Figures> | undefined;

  constructor(readonly tables: ReplayTables) {}

  get figures(): Figures {
    this.#whole ??= totalsOf(this.tables).figures;
    return this.#whole;
  }

  get byPool(): PoolMap<Figures> {
    if (this.#byPool === undefined) {
      this.#byPool = new PoolMap();
      for (const totals of totalsByPool(this.tables)) this.#byPool.set(totals, totals.figures);
    }
    return this.#byPool;
  }
}

function askedPools(table: RequestTable): AskedPool[] {
  const pools = new Map<number, AskedPool>();
  for (let row = 0; row < table.count; row++) {
    const code = poolCodeAt(table, row);
    const pool = pools.get(code);
    if (pool) pool.rows.push(row);
    else {
      const vendor = textAt(table, table.vendor, row);
      pools.set(code, { code, vendor, feature: textAt(table, table.feature, row), rows: [row] });
    }
  }
  return [...pools.values()].sort((a, b) => b.rows.length - a.rows.length);
}

/** A workload's replay under the saved policy, kept so that each draft plays only what it changes. */
export class Baseline {
  readonly played: Played;
  /** The busiest first. */
  readonly pools: readonly AskedPool[];
  readonly #replayed: Replayed;

  /** What a change of the saved policy does not reach is taken from `earlier`. */
  constructor(
    readonly workload: Workload,
    readonly saved: ReplayPolicy,
    private readonly conditions: Conditions,
    earlier?: Baseline,
  ) {
    const { table } = workload;
    const isSameTable = earlier !== undefined && earlier.workload.table === table;
    const since = isSameTable ? earlier.#replayed : undefined;
    this.#replayed = replay(table, setupFor(saved, conditions), { keepCheckpoints: true, countHits: false, since });
    this.pools = isSameTable ? earlier.pools : askedPools(table);
    const { results, endMs } = this.#replayed;
    this.played = new Played({ table, results, endMs, pools: saved.pools });
  }

  /** What a whole replay under these documents would give. */
  under(documents: ReplayPolicy, options: Pick<ReplayOptions, "onProgress">): Played {
    const { table } = this.workload;
    const { results, endMs } = replayChange(table, setupFor(documents, this.conditions), this.#replayed, options);
    if (results === this.#replayed.results && documents.pools === this.saved.pools) return this.played;
    return new Played({ table, results, endMs, pools: documents.pools });
  }
}
