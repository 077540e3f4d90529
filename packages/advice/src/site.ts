import { type Pool, PoolMap } from "@usher/engine";
import { groupPools, isOutside, pickRows, type RequestTable, type Setup } from "@usher/simulator";
import { type Basis, waitingSetup } from "./basis.ts";
import { rowsWhere } from "./request-rows.ts";

/** Pools that jobs, draws or a budget tie together. What happens in one group changes nothing in another. */
export interface PoolGroup {
  pools: Pool[];
  rows: Uint32Array;
}

/** All that a replay of one group needs. */
export interface GroupPart {
  table: RequestTable;
  setup: Setup;
  /** The pool that a row of this table asks, if the inventory has it. */
  poolOf(row: number): Pool | undefined;
}

/** A basis, cut into the groups of pools that can be replayed apart. */
export class Site {
  /** Each row is in one. Pools that nobody asks for or draws on are in none. */
  readonly groups: PoolGroup[];
  /** For each row, its pool's position in the inventory, or -1. */
  readonly poolAt: Int32Array;
  readonly setup: Setup;
  readonly #byName = new PoolMap<Pool>();
  readonly #groupOf = new Map<Pool, PoolGroup>();
  /** By a pool that is drawn on. */
  readonly #products = new Map<Pool, Map<Pool, number>>();

  constructor(readonly basis: Basis) {
    const { table } = basis.workload;
    const { pools } = basis.set;
    for (const pool of pools) this.#byName.set(pool, pool);
    for (const pool of pools)
      for (const [drawn, seats] of this.drawsOf(pool))
        this.#products.set(drawn, (this.#products.get(drawn) ?? new Map()).set(pool, seats));

    const setup = waitingSetup(basis, basis.set);
    const { groups: tied, groupAt, poolAt, spanMs } = groupPools(table, pools, setup.policy);
    this.poolAt = poolAt;
    // A replay stops a while after the last thing that happens. An event for no server keeps a part going as long as the whole.
    this.setup = { ...setup, events: [...setup.events, { atMs: spanMs, server: "", healthy: true }] };

    const asked = [...new Set(poolAt)].flatMap((position) => pools[position] ?? []);
    const used = new Set(asked.flatMap((pool) => [pool, ...this.drawsOf(pool).keys()]));
    const rowsByGroup = tied.map((): number[] => []);
    for (let row = 0; row < table.count; row++) rowsByGroup[groupAt[row] as number]?.push(row);
    const apart = tied.map((group, at) => ({
      pools: group.pools.map((position) => pools[position] as Pool).filter((pool) => used.has(pool)),
      rows: Uint32Array.from(rowsByGroup[at] as number[]),
    }));
    // A job that never ends is paid for until the last pool falls quiet, which ties them all.
    const isMetered = pools.map(({ servers }) => servers.some(({ costPerSeatHour }) => costPerSeatHour > 0));
    this.groups = table.durationMs.some((ms, row) => ms === Infinity && isMetered[poolAt[row] as number])
      ? [{ pools: pools.filter((pool) => used.has(pool)), rows: rowsWhere(table, () => true) }]
      : apart.filter(({ rows }) => rows.length > 0);
    for (const group of this.groups) for (const pool of group.pools) this.#groupOf.set(pool, group);
  }

  /** The pools that this one draws on, each with the seats taken there for one of its own. */
  drawsOf({ vendor, draws = [] }: Pool): Map<Pool, number> {
    const drawn = new Map<Pool, number>();
    for (const { feature, seats } of draws) {
      const pool = this.#byName.get({ vendor, feature });
      if (pool) drawn.set(pool, (drawn.get(pool) ?? 0) + seats);
    }
    return drawn;
  }

  /** The pools that draw on this one, each with the seats taken here for one of theirs. */
  productsOf(pool: Pool): ReadonlyMap<Pool, number> {
    return this.#products.get(pool) ?? new Map();
  }

  groupOf(pool: Pool): PoolGroup | undefined {
    return this.#groupOf.get(pool);
  }

  partOf({ pools, rows }: PoolGroup): GroupPart {
    const { workload, set } = this.basis;
    return {
      table: pickRows(workload.table, rows),
      setup: { ...this.setup, pools },
      poolOf: (row) => set.pools[this.poolAt[rows[row] as number] as number],
    };
  }
}

/** A pool, with the requests and the setup of its group. */
export interface PoolInGroup extends GroupPart {
  pool: Pool;
  products: ReadonlyMap<Pool, number>;
  /** The rows that take its seats: its own, and its products' jobs. A desktop's drawn seats are a row of its own. */
  rows: Uint32Array;
  /** How many of its seats one of those takes. */
  seatsAt(row: number): number;
}

export function poolIn(site: Site, part: GroupPart, pool: Pool): PoolInGroup {
  const products = site.productsOf(pool);
  function seatsAt(row: number): number {
    const asked = part.poolOf(row) as Pool;
    if (asked === pool) return part.table.seats[row] as number;
    return isOutside(part.table, row) ? 0 : (part.table.seats[row] as number) * (products.get(asked) ?? 0);
  }
  return { ...part, pool, products, rows: rowsWhere(part.table, (row) => seatsAt(row) > 0), seatsAt };
}
