import type { PoolName } from "@usher/engine";
import { type HistoryOptions, UNKNOWN } from "./history.ts";

/** Reads `vendor:feature`. */
function parsePoolName(text: string): PoolName | undefined {
  const [, vendor, feature] = /^([^\s:]+):(\S+)$/.exec(text) ?? [];
  return vendor && feature ? { vendor, feature } : undefined;
}

/** Finds the pool of a licence that a source names without its vendor, often in lower case. */
export class LicenceNames {
  readonly unknown: string[] = [];
  readonly #options: HistoryOptions;
  readonly #resolved = new Map<string, PoolName>();
  readonly #byLowerCase = new Map<string, PoolName[]>();

  constructor(options: HistoryOptions) {
    this.#options = options;
    for (const { vendor, feature } of options.pools ?? []) {
      const key = feature.toLowerCase();
      const pools = this.#byLowerCase.get(key) ?? [];
      pools.push({ vendor, feature });
      this.#byLowerCase.set(key, pools);
    }
  }

  resolve(name: string): PoolName {
    let pool = this.#resolved.get(name);
    if (!pool) {
      pool = this.#lookUp(name);
      this.#resolved.set(name, pool);
    }
    return pool;
  }

  #lookUp(name: string): PoolName {
    const { licences, vendor } = this.#options;
    // Slurm writes a remote licence as name@server, where the server is a label of the site's own.
    const feature = name.replace(/(?<=.)@.*/s, "");
    const given = licences?.get(name) ?? licences?.get(feature) ?? parsePoolName(feature);
    const alike = this.#byLowerCase.get(feature.toLowerCase()) ?? [];
    if (given) {
      const spelt = alike.find((pool) => pool.vendor === given.vendor)?.feature;
      return { vendor: given.vendor, feature: given.feature ?? spelt ?? feature };
    }
    const exact = alike.filter((pool) => pool.feature === feature);
    const known = [alike, exact, alike.filter((pool) => pool.vendor === vendor)].find((pools) => pools.length === 1);
    if (known?.[0]) return known[0];
    if (vendor === undefined) this.unknown.push(name);
    return { vendor: vendor ?? UNKNOWN, feature };
  }
}
