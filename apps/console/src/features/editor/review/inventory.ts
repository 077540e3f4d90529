import {
  addressOf,
  type FactName,
  type Pool,
  type Server,
  type ServerNamer,
  serverNamer,
  targetKeysOf,
} from "@usher/engine";
import type { Tree } from "../draft/tree.ts";
import { conditionOf } from "../draft/tree-condition.ts";

/** What the editor knows of the site, for suggestions and warnings. */
export interface Inventory {
  pools: readonly Pool[];
  /** Every value that a fact can have, for the facts where that is known. */
  names: Partial<Record<FactName, ReadonlySet<string>>>;
  /** Every target that names a server, in lower case. */
  targets: ReadonlySet<string>;
  shorten: ServerNamer | undefined;
}

export function inventoryOf(pools: readonly Pool[]): Inventory {
  const servers = pools.flatMap((pool) => pool.servers);
  return {
    pools,
    names: {
      vendor: new Set(pools.map(({ vendor }) => vendor)),
      feature: new Set(pools.map(({ feature }) => feature)),
      serverId: new Set(servers.map(({ id }) => id)),
      serverName: new Set(servers.map(({ host }) => host)),
    },
    targets: new Set(servers.flatMap(targetKeysOf)),
    shorten: servers.length > 0 ? serverNamer(servers.map(addressOf)) : undefined,
  };
}

/** The pools that the top-level vendor and feature conditions leave; all of them if they leave none. */
export function poolsInScope(when: Tree, pools: readonly Pool[]): readonly Pool[] {
  const root = conditionOf(when);
  let left = pools;
  for (const item of root.type === "allOf" ? root.items : [root]) {
    if (item.type !== "compare" || (item.op !== "eq" && item.op !== "in")) continue;
    const { fact, value } = item;
    if (fact !== "vendor" && fact !== "feature") continue;
    const wanted = new Set([value].flat());
    left = left.filter((pool) => wanted.has(pool[fact]));
  }
  return left.length > 0 ? left : pools;
}

/** Each server once, with its seats summed over the pools. */
export function serversOf(pools: readonly Pool[]): Server[] {
  const byAddress = new Map<string, Server>();
  for (const server of pools.flatMap((pool) => pool.servers)) {
    const [address] = targetKeysOf(server);
    const seen = byAddress.get(address);
    byAddress.set(address, seen ? sumOf(seen, server) : server);
  }
  return [...byAddress.values()];
}

export function sumOf(a: Server, b: Server): Server {
  return {
    ...a,
    total: a.total + b.total,
    consumed: a.consumed + b.consumed,
    reserved: a.reserved + b.reserved,
    healthy: a.healthy && b.healthy,
    costPerSeatHour: Math.max(a.costPerSeatHour, b.costPerSeatHour),
  };
}
