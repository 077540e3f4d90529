import type { PoolName } from "./pool.ts";

/** A map by vendor and feature. Two levels, because either name may hold any separator. */
export class PoolMap<Value> {
  private readonly byVendor = new Map<string, Map<string, Value>>();

  get({ vendor, feature }: PoolName): Value | undefined {
    return this.byVendor.size === 0 ? undefined : this.byVendor.get(vendor)?.get(feature);
  }

  set({ vendor, feature }: PoolName, value: Value): void {
    this.byVendor.set(vendor, (this.byVendor.get(vendor) ?? new Map<string, Value>()).set(feature, value));
  }

  *values(): Generator<Value> {
    for (const byFeature of this.byVendor.values()) yield* byFeature.values();
  }
}
