import { type Pool, PoolMap, type Server, targetKeysOf } from "@usher/engine";
import { all, any, type Formula } from "./logic/formula.ts";
import { isOneOf, variableOf } from "./variables.ts";

export function serversNamed(pool: Pool, target: string): Server[] {
  return pool.servers.filter((server) => targetKeysOf(server).includes(target.toLowerCase()));
}

function isForOneOf(pools: readonly Pool[]): Formula {
  const featuresByVendor = new Map<string, string[]>();
  for (const { vendor, feature } of pools) {
    const features = featuresByVendor.get(vendor) ?? [];
    features.push(feature);
    featuresByVendor.set(vendor, features);
  }
  return any(
    [...featuresByVendor].map(([vendor, features]) =>
      all([isOneOf(variableOf("vendor"), [vendor]), isOneOf(variableOf("feature"), features)]),
    ),
  );
}

/** The known pools, and what they say about where a target has any effect. */
export class Inventory {
  readonly byName = new PoolMap<Pool>();
  readonly targets = new Set<string>();
  readonly names: Record<"vendor" | "feature" | "serverId" | "serverName", Set<string>>;
  readonly isKnownPool: Formula;
  private readonly formulas = new Map<string, Formula>();

  constructor(readonly pools: readonly Pool[]) {
    const servers = pools.flatMap((pool) => pool.servers);
    for (const pool of pools) this.byName.set(pool, pool);
    for (const key of servers.flatMap(targetKeysOf)) this.targets.add(key);
    this.names = {
      vendor: new Set(pools.map(({ vendor }) => vendor)),
      feature: new Set(pools.map(({ feature }) => feature)),
      serverId: new Set(servers.map(({ id }) => id)),
      serverName: new Set(servers.map(({ host }) => host)),
    };
    this.isKnownPool = this.remembered("", () => true);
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
