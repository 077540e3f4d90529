import type { PoolName } from "@usher/engine";

/** The vendor whose options file this seems to be: the one that it is named after, as `MLM.opt` is, or the only one. */
export function likelyVendor(fileName: string, pools: readonly PoolName[]): string | undefined {
  const vendors = [...new Set(pools.map(({ vendor }) => vendor))];
  const stem = /([^\\/.]*)[^\\/]*$/.exec(fileName.slice(-200))?.[1]?.toLowerCase();
  return vendors.length === 1 ? vendors[0] : vendors.find((vendor) => vendor.toLowerCase() === stem);
}
