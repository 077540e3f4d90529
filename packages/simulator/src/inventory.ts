import { type Pool, PoolLedger, PoolMap, type PoolName, type Server, targetKeysOf } from "@usher/engine";
import type { ServerEvent } from "./scenario.ts";

export interface NumberedPool {
  ledger: PoolLedger;
  /** The position of its first server among the servers of all pools. */
  firstServer: number;
}

/** The ledgers of one replay. Servers are numbered through all the pools, in order. */
export class Inventory {
  readonly servers: Server[] = [];
  readonly #pools = new PoolMap<NumberedPool>();
  #byTarget: Map<string, Server[]> | undefined;

  constructor(pools: readonly Pool[]) {
    for (const pool of pools) {
      const ledger = new PoolLedger(pool);
      this.#pools.set(pool, { ledger, firstServer: this.servers.length });
      this.servers.push(...ledger.servers);
    }
  }

  pool(name: PoolName): NumberedPool | undefined {
    return this.#pools.get(name);
  }

  /** To that server in every pool that has it, if any does. */
  apply({ server: target, healthy }: ServerEvent): void {
    this.#byTarget ??= byTarget(this.servers);
    for (const server of this.#byTarget.get(target.toLowerCase()) ?? []) server.healthy = healthy;
  }
}

function byTarget(servers: readonly Server[]): Map<string, Server[]> {
  const named = new Map<string, Server[]>();
  for (const server of servers) {
    for (const key of targetKeysOf(server)) {
      const list = named.get(key) ?? [];
      list.push(server);
      named.set(key, list);
    }
  }
  return named;
}
