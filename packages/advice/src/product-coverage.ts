import type { Pool } from "@usher/engine";
import { isOutside } from "@usher/simulator";
import type { PoolCoverage } from "./pool-coverage.ts";
import type { Site } from "./site.ts";
import { PoolLoad } from "./usage/pool-load.ts";

/**
 * A desktop's drawn seats are a checkout of their own in a history. One that was read before the draws were known has
 * the product's checkouts alone. This is then the most seats of the drawn pool that those took at once.
 */
function undrawnDesktopSeats(site: Site, pool: Pool): number {
  const products = site.productsOf(pool);
  if (products.size === 0) return 0;
  const { workload, set } = site.basis;
  const { table } = workload;
  const load = new PoolLoad({ from: 0, to: Infinity });
  for (const row of site.groupOf(pool)?.rows ?? []) {
    if (!isOutside(table, row)) continue;
    const asked = set.pools[site.poolAt[row] as number] as Pool;
    if (asked === pool) return 0;
    const [atMs, seats] = [table.atMs[row] as number, (table.seats[row] as number) * (products.get(asked) ?? 0)];
    load.add("", seats, atMs, atMs + (table.durationMs[row] as number));
  }
  return load.finish()[0]?.peak ?? 0;
}

/** A poll shows drawn seats under the product and may show them under this pool too, so the two are not added. */
export function coverageWithProducts(site: Site, pool: Pool, coverageOf: (pool: Pool) => PoolCoverage): PoolCoverage {
  const own = coverageOf(pool);
  let { watched, estimated } = own;
  let drawnOutside = 0;
  for (const [product, seats] of site.productsOf(pool)) {
    const coverage = coverageOf(product);
    watched ??= coverage.watched;
    drawnOutside += (coverage.outsideSeats ?? 0) * seats;
    if (estimated !== undefined) estimated += coverage.estimated ?? 0;
  }
  const outsideSeats = Math.max(own.outsideSeats ?? 0, drawnOutside + undrawnDesktopSeats(site, pool)) || undefined;
  return { ...own, watched, outsideSeats, estimated };
}
