import { LIMITS, PoolMap, type PoolName, poolLabel, poolsNamed } from "@usher/engine";
import { type HistoryOptions, NOT_A_LICENCE, UNKNOWN } from "./history.ts";
import type { Demand } from "./lsf-requirement.ts";
import type { PoolSeats } from "./recorded-job.ts";

/** Finds the pool that a source means, as the scheduler hooks would. Sources often drop the vendor, or change the case. */
export class LicenceNames {
  unknown: string[] = [];
  /** The pools that the import's logs name, where a licence is looked up if the inventory lacks it. */
  logged: readonly PoolName[] = [];
  readonly #options: HistoryOptions;
  readonly #inventory: readonly PoolName[];
  readonly #resolved = new PoolMap<PoolName | null>();

  constructor(options: HistoryOptions) {
    this.#options = options;
    this.#inventory = options.pools ?? [];
  }

  /** The vendor is empty where the source gives none. Null for a name that the user says is no licence. */
  resolve(named: PoolName): PoolName | null {
    let pool = this.#resolved.get(named);
    if (pool === undefined) {
      const [vendor, feature] = [named.vendor.normalize(), named.feature.normalize()];
      pool = vendor ? this.asSpelt({ vendor, feature }) : this.#findVendor(feature);
      this.#resolved.set(named, pool);
    }
    return pool;
  }

  /** What a job asks its scheduler for, with one entry for each pool. */
  seats(demands: readonly Demand[]): PoolSeats[] {
    const pools = new PoolMap<PoolSeats>();
    for (const { name, count } of demands) {
      const pool = count > 0 ? this.resolve({ vendor: "", feature: name }) : null;
      if (!pool) continue;
      const seats = Math.min(LIMITS.seats, Math.ceil(count) + (pools.get(pool)?.seats ?? 0));
      pools.set(pool, { vendor: pool.vendor, feature: pool.feature, seats });
    }
    return [...pools.values()];
  }

  asSpelt(pool: PoolName): PoolName {
    const label = poolLabel(pool);
    const [known, ...others] =
      [label, label.normalize("NFKC")]
        .map((name) => poolsNamed(this.#inventory, name))
        .find((pools) => pools.length > 0) ?? [];
    return known && others.length === 0 ? known : pool;
  }

  /** The one pool that has a feature of this name. */
  find(feature: string): PoolName | undefined {
    return [this.#inventory, this.logged]
      .map((pools) => poolsNamed(pools, feature))
      .find(({ length }) => length === 1)?.[0];
  }

  #findVendor(name: string): PoolName | null {
    const { licences, vendor } = this.#options;
    // Slurm writes a remote licence as name@server, where the server is a label of the site's own.
    const feature = name.replace(/(?<=.)@.*/s, "");
    const given = licences?.get(name) ?? licences?.get(feature);
    if (given?.vendor === NOT_A_LICENCE) return null;
    if (given) return this.asSpelt({ vendor: given.vendor, feature: given.feature ?? feature });
    const known = this.find(feature);
    if (known) return known;
    const [, ownVendor, ownFeature] = /^([^\s:]+):(\S+)$/.exec(feature) ?? [];
    if (ownVendor && ownFeature) return { vendor: ownVendor, feature: ownFeature };
    if (vendor === NOT_A_LICENCE) return null;
    if (vendor !== undefined) return this.asSpelt({ vendor, feature });
    this.unknown.push(name);
    return { vendor: UNKNOWN, feature };
  }
}
