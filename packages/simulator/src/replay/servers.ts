import { type JobState, type PoolLine, type Server, targetKeysOf } from "@usher/engine";
import type { ServerEvent } from "../scenario.ts";

/** The servers of one replay, numbered through all its pools in order. */
export class NumberedServers {
  readonly all: Server[] = [];
  /** By pool number: the number of its first server. */
  readonly first: number[] = [];
  #byTarget: Map<string, { pool: PoolLine; server: Server }[]> | undefined;

  constructor(
    private readonly state: JobState,
    private readonly pools: readonly PoolLine[],
  ) {
    for (const { ledger } of pools) {
      this.first.push(this.all.length);
      this.all.push(...ledger.servers);
    }
  }

  /** To that server in every pool that has it, if any does. Gives those pools. */
  apply({ server: target, healthy }: ServerEvent): PoolLine[] {
    this.#byTarget ??= this.#index();
    const named = this.#byTarget.get(target.toLowerCase()) ?? [];
    for (const { pool, server } of named) this.state.setHealth(pool, server, healthy);
    return named.map(({ pool }) => pool);
  }

  #index(): Map<string, { pool: PoolLine; server: Server }[]> {
    const named = new Map<string, { pool: PoolLine; server: Server }[]>();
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
