import {
  addressOf,
  drawsOnServer,
  groupBy,
  type Pool,
  type PoolMap,
  poolsByName,
  type Server,
  targetKeysOf,
} from "@usher/engine";
import { all, any, type Formula } from "./logic/formula.ts";
import { domainIn, type Model } from "./logic/solver.ts";
import { type KnownNames, knownNames } from "./slips/known-names.ts";
import { factVariable, isOneOf } from "./variables.ts";

export function serversNamed(pool: Pool, target: string): Server[] {
  return pool.servers.filter((server) => targetKeysOf(server).includes(target.toLowerCase()));
}

export function isForOneOf(pools: readonly Pool[]): Formula {
  return any(
    Array.from(
      groupBy(pools, ({ vendor }) => vendor),
      ([vendor, ofVendor]) =>
        all([
          isOneOf(factVariable("vendor"), [vendor]),
          isOneOf(
            factVariable("feature"),
            ofVendor.map(({ feature }) => feature),
          ),
        ]),
    ),
  );
}

/** The pools that have one number of seats. */
export interface PoolSize {
  total: number;
  pools: Pool[];
  isAskedFor: Formula;
}

/** The known pools, and what they say about where a target has any effect. */
export class KnownPools {
  readonly byName: PoolMap<Pool>;
  /** Those that draw on others. */
  readonly drawing: readonly Pool[];
  readonly targets: KnownNames["targets"];
  readonly names: KnownNames["names"];
  readonly isKnownPool: Formula;
  private bySize: PoolSize[] | undefined;
  private readonly formulas = new Map<string, Formula>();

  constructor(readonly pools: readonly Pool[]) {
    this.byName = poolsByName(pools);
    this.drawing = pools.filter(({ draws }) => draws?.length);
    ({ names: this.names, targets: this.targets } = knownNames(pools));
    this.isKnownPool = this.remembered("", () => true);
  }

  /** Each number of seats that some pool has, smallest first. */
  sizes(): readonly PoolSize[] {
    if (this.bySize === undefined) {
      const grouped = groupBy(this.pools, ({ servers }) => servers.reduce((sum, { total = 0 }) => sum + total, 0));
      grouped.delete(0);
      const sorted = [...grouped].sort(([a], [b]) => a - b);
      this.bySize = sorted.map(([total, pools]) => ({ total, pools, isAskedFor: isForOneOf(pools) }));
    }
    return this.bySize;
  }

  /** One of these that the model's request may be for. */
  exampleIn(model: Model, pools: readonly Pool[]): Pool | undefined {
    const [vendors, features] = [domainIn(model, factVariable("vendor")), domainIn(model, factVariable("feature"))];
    return pools.find(({ vendor, feature }) => vendors.has(vendor) && features.has(feature));
  }

  /** The pool as it would be if the seats that it can draw were its own, so that an example needs no other. */
  standingAlone(pool: Pool): Pool {
    const { draws, ...alone } = pool;
    if (draws === undefined) return pool;
    const servers = pool.servers.map((own) => {
      const drawn = drawsOnServer(pool, addressOf(own), this.byName);
      const most = drawn.map(({ seats, server }) => Math.floor((server?.total ?? 0) / seats));
      return { ...own, total: own.total ?? Math.min(...most) };
    });
    return { ...alone, servers };
  }

  /** The request is for a pool that has this target. */
  serves(target: string): Formula {
    return this.remembered(target, (pool) => serversNamed(pool, target).length > 0);
  }

  /** The request is for a pool that passes `test`; `key` names the test. With no inventory, any pool may. */
  remembered(key: string, test: (pool: Pool) => boolean): Formula {
    if (this.pools.length === 0) return all([]);
    const formula = this.formulas.get(key) ?? isForOneOf(this.pools.filter(test));
    this.formulas.set(key, formula);
    return formula;
  }
}
