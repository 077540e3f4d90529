import { addressOf, type ServerState } from "../model/pool.ts";
import { targetKeysOf } from "../model/target.ts";

/** What does not change while a pool's counts do. Servers are known by their place in the pool. */
export interface PoolLayout {
  everyServer: readonly number[];
  addresses: readonly string[];
  /** By lower-case target, in pool order. */
  byTarget: ReadonlyMap<string, readonly number[]>;
}

const layouts = new WeakMap<readonly ServerState[], PoolLayout>();

/** One decision asks for the same layout several times. */
let last: { servers: readonly ServerState[]; layout: PoolLayout } | undefined;

export function poolLayout(servers: readonly ServerState[]): PoolLayout {
  if (last?.servers !== servers) last = { servers, layout: layouts.get(servers) ?? layOut(servers) };
  return last.layout;
}

function layOut(servers: readonly ServerState[]): PoolLayout {
  const byTarget = new Map<string, number[]>();
  for (const [index, server] of servers.entries()) {
    for (const key of targetKeysOf(server)) byTarget.set(key, [...(byTarget.get(key) ?? []), index]);
  }
  const layout = { everyServer: [...servers.keys()], addresses: servers.map(addressOf), byTarget };
  layouts.set(servers, layout);
  return layout;
}
