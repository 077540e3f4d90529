import { type Draw, groupBy, LIMITS, type PoolName } from "@usher/engine";
import { type ReportedFeature, seatsOf } from "./report.ts";

/** A pool of the inventory that draws or is drawn on, as one server has it. */
export interface TiedPool extends PoolName {
  draws?: readonly Draw[];
  total?: number;
}

/** The pools that draw, and those that they draw on. */
export function tiedPools<Each extends TiedPool>(pools: readonly Each[]): Each[] {
  const drawn = new Set(pools.flatMap(({ vendor, draws = [] }) => draws.map(({ feature }) => `${vendor}\0${feature}`)));
  return drawn.size === 0
    ? []
    : pools.filter(({ vendor, feature, draws }) => draws?.length || drawn.has(`${vendor}\0${feature}`));
}

function unlisted({ vendor, feature, total = 0 }: TiedPool): ReportedFeature {
  return { vendor, feature, state: "counted", total, used: 0, checkouts: [], reservations: [] };
}

/** One seat of a suite may serve all of a user's components, so a user's drawn seats cover each checkout by itself. */
function addDrawnLines(drawn: ReportedFeature, products: readonly [ReportedFeature, number][]): void {
  const shown = groupBy(drawn.checkouts, ({ user }) => user);
  const added = products.flatMap(([{ checkouts }, each]) =>
    checkouts.flatMap((line) => {
      const seats = Math.min(LIMITS.seats, line.seats * each);
      return seatsOf(shown.get(line.user) ?? []) < seats ? { ...line, seats } : [];
    }),
  );
  if (added.length === 0) return;
  drawn.checkouts = [...drawn.checkouts, ...added];
  drawn.used = Math.min(LIMITS.seats, Math.max(drawn.used, seatsOf(drawn.checkouts) + seatsOf(drawn.reservations)));
}

/**
 * Completes one server's report by what the inventory knows of suites and tokens. A report may list the product, the
 * feature that it draws on, or both: the result has both, and each drawn seat once.
 */
export function withDrawnFeatures(reported: readonly ReportedFeature[], pools: readonly TiedPool[]): ReportedFeature[] {
  const features = reported.map((entry) => ({ ...entry }));
  const byName = groupBy(features, ({ feature }) => feature);
  const find = (vendor: string, feature: string): ReportedFeature | undefined =>
    byName.get(feature)?.find((entry) => (entry.vendor ?? vendor).toLowerCase() === vendor.toLowerCase());
  function add(entry: ReportedFeature): ReportedFeature {
    features.push(entry);
    byName.set(entry.feature, [...(byName.get(entry.feature) ?? []), entry]);
    return entry;
  }
  const groupOf = (entry: ReportedFeature): ReportedFeature | undefined =>
    byName.get(entry.draws?.[0]?.feature ?? "")?.[0];
  const untied = new Set(features.filter(({ draws }) => draws));
  const productsOf = new Map<ReportedFeature, [ReportedFeature, number][]>();
  const poolsByName = groupBy(pools, ({ feature }) => feature);

  for (const pool of pools) {
    const { vendor, draws = [] } = pool;
    const isShown = draws.some(({ feature }) => find(vendor, feature));
    const product =
      find(vendor, pool.feature) ?? (isShown && pool.total === undefined ? add(unlisted(pool)) : undefined);
    if (!product || draws.length === 0) continue;
    untied.delete(product);
    for (const { feature, seats } of draws) {
      const known = poolsByName.get(feature)?.find((other) => other.vendor === vendor);
      // A site may have its own name for a group that the report leaves unnamed.
      const group = groupOf(product);
      const drawn = find(vendor, feature) ?? (known && add(group ? { ...group, feature } : unlisted(known)));
      if (drawn && productsOf.get(drawn)?.push([product, seats]) === undefined)
        productsOf.set(drawn, [[product, seats]]);
    }
    if (pool.total !== undefined || product.state === "error") continue;
    const used = Math.max(product.used, seatsOf(product.checkouts));
    Object.assign(product, { state: "uncounted", total: 0, used, draws: [...draws] });
  }
  for (const [drawn, products] of productsOf) addDrawnLines(drawn, products);
  // Where the inventory does not tie a program to its group, what the others hold is not free for it either.
  for (const entry of untied) {
    const group = groupOf(entry);
    if (group) entry.used = Math.max(entry.used, entry.total - (group.total - group.used));
  }
  return features;
}
