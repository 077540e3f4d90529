import { PoolMap, type PoolName, poolLabel, poolsNamed } from "@usher/engine";
import { type HistoryOptions, UNKNOWN } from "./history.ts";

/** Finds the pool that a source means, as the scheduler hooks would. Sources often drop the vendor, or change the case. */
export class LicenceNames {
  readonly unknown: string[] = [];
  readonly #options: HistoryOptions;
  readonly #inventory: readonly PoolName[];
  readonly #resolved = new PoolMap<PoolName>();

  constructor(options: HistoryOptions) {
    this.#options = options;
    this.#inventory = options.pools ?? [];
  }

  /** The vendor is empty where the source gives none. */
  resolve({ vendor, feature }: PoolName): PoolName {
    let pool = this.#resolved.get({ vendor, feature });
    if (!pool) {
      pool = vendor ? this.#asSpelt({ vendor, feature }) : this.#findVendor(feature);
      this.#resolved.set({ vendor, feature }, pool);
    }
    return pool;
  }

  #asSpelt(pool: PoolName): PoolName {
    const label = poolLabel(pool);
    const [known, ...others] =
      [label, label.normalize("NFKC")]
        .map((name) => poolsNamed(this.#inventory, name))
        .find((pools) => pools.length > 0) ?? [];
    return known && others.length === 0 ? known : pool;
  }

  #findVendor(name: string): PoolName {
    const { licences, vendor } = this.#options;
    // Slurm writes a remote licence as name@server, where the server is a label of the site's own.
    const feature = name.replace(/(?<=.)@.*/s, "");
    const given = licences?.get(name) ?? licences?.get(feature);
    if (given) return this.#asSpelt({ vendor: given.vendor, feature: given.feature ?? feature });
    const [known, ...others] = poolsNamed(this.#inventory, feature);
    if (known && others.length === 0) return known;
    const [, ownVendor, ownFeature] = /^([^\s:]+):(\S+)$/.exec(feature) ?? [];
    if (ownVendor && ownFeature) return { vendor: ownVendor, feature: ownFeature };
    if (vendor !== undefined) return this.#asSpelt({ vendor, feature });
    this.unknown.push(name);
    return { vendor: UNKNOWN, feature };
  }
}
