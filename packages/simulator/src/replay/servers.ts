import { type CountedServer, type Grant, type JobState, type PoolState, targetKeysOf } from "@usher/engine";
import type { ServerEvent } from "../scenario.ts";

/** The servers of one group of pools, numbered through those pools in order. */
export class GroupServers {
  readonly all: CountedServer[] = [];
  /** By number: each server's position among those of the whole inventory. */
  readonly positions: number[] = [];
  /** By pool number: the number of its first server. */
  readonly #first: number[] = [];
  #byTarget: Map<string, { pool: PoolState; server: CountedServer }[]> | undefined;

  /** `firstPositions` are by pool. */
  constructor(
    private readonly state: JobState,
    readonly pools: readonly PoolState[],
    firstPositions: readonly number[],
  ) {
    for (const [number, { ledger }] of pools.entries()) {
      this.#first.push(this.all.length);
      for (const [index, server] of ledger.servers.entries()) {
        this.all.push(server);
        this.positions.push((firstPositions[number] as number) + index);
      }
    }
  }

  numberOf({ request, serverIndex }: Grant): number {
    return (this.#first[this.state.pool(request).number] as number) + serverIndex;
  }

  /** To that server in every pool that has it, if any does. Gives those pools. */
  apply({ server: target, healthy }: ServerEvent): PoolState[] {
    this.#byTarget ??= this.#index();
    const named = this.#byTarget.get(target.toLowerCase()) ?? [];
    for (const { pool, server } of named) this.state.setHealth(pool, server, healthy);
    return named.map(({ pool }) => pool);
  }

  #index(): Map<string, { pool: PoolState; server: CountedServer }[]> {
    const named = new Map<string, { pool: PoolState; server: CountedServer }[]>();
    for (const pool of this.pools) {
      for (const server of pool.ledger.servers) {
        for (const key of targetKeysOf(server)) {
          const list = named.get(key) ?? [];
          list.push({ pool, server });
          named.set(key, list);
        }
      }
    }
    return named;
  }
}
