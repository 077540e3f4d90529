import { addressOf, type Draw, type Server } from "@usher/engine";
import { speller } from "../spellings.ts";
import { formatWallTime } from "../time/wall-time.ts";
import type { ImportWarning, Warnings } from "../warnings.ts";
import type { LocatedServer } from "./locate-servers.ts";
import { MANAGERS } from "./managers/table.ts";
import { type Checkout, isPool, problemOf } from "./report.ts";

type Located = Pick<LocatedServer, "host" | "port" | "triad" | "manager">;

export type ImportedServer = Pick<Server, keyof Located | "total" | "consumed" | "healthy" | "expiries" | "reportedAt">;

export interface ImportedPool {
  vendor: string | null;
  feature: string;
  servers: ImportedServer[];
  draws?: Draw[];
}

interface FeatureOnServer {
  vendor: string | null;
  feature: string;
  server: string;
}

/** A server that the report names, with whatever on it is down. */
export interface ServerStatus extends Located, Pick<LocatedServer, "source"> {
  reportedAt?: string;
  problem?: string;
  vendors: string[];
  /** As `vendor:feature`: those whose licence lines may only add to what the server has. */
  mayAdd: string[];
  /** Likewise: those of which every seat is checked out, under a date that the report shows. */
  showsEverySeat: string[];
  downVendors: { vendor: string; problem: string }[];
  failedFeatures: { vendor: string | null; feature: string; problem: string }[];
}

export interface ReportedInventory {
  pools: ImportedPool[];
  servers: ServerStatus[];
  uncounted: FeatureOnServer[];
  checkouts: (FeatureOnServer & Omit<Checkout, "handle" | "printedStart">)[];
  warnings: ImportWarning[];
}

function serverStatus(server: LocatedServer, warnings: Warnings): ServerStatus {
  const { host, port, triad, manager, source, problem } = server;
  const reportedAt = server.reportedAt === undefined ? undefined : formatWallTime(server.reportedAt);
  const { wording } = warnings;
  const address = addressOf(server);
  const downVendors = [...server.downVendors].map(([vendor, problem]) => ({ vendor, problem }));
  const failedFeatures = server.features.flatMap(({ vendor, feature, problem }) =>
    problem === undefined ? [] : [{ vendor, feature, problem }],
  );
  const featuresWith = (flag: "mayAdd" | "showsEverySeat"): string[] =>
    server.features.flatMap((entry) => (entry[flag] ? `${entry.vendor}:${entry.feature}` : []));
  if (problem !== undefined) warnings.add("ServerDown", wording.serverDown(address, problem));
  for (const down of downVendors) warnings.add("VendorDown", wording.vendorDown(down.vendor, address, down.problem));
  for (const failed of failedFeatures) {
    warnings.add("FeatureError", wording.featureError(failed.feature, address, failed.problem));
  }
  return {
    host,
    port,
    triad,
    manager,
    source,
    reportedAt,
    problem,
    vendors: [...server.vendors],
    mayAdd: featuresWith("mayAdd"),
    showsEverySeat: featuresWith("showsEverySeat"),
    downVendors,
    failedFeatures,
  };
}

/** Counts come from each feature's stated totals, never from its checkout lines. */
export function inventoryOf(servers: readonly LocatedServer[], warnings: Warnings): ReportedInventory {
  const pools = new Map<string, ImportedPool>();
  const spell = speller();
  const inventory: Omit<ReportedInventory, "pools" | "warnings"> = { servers: [], uncounted: [], checkouts: [] };
  for (const server of servers) {
    const status = serverStatus(server, warnings);
    inventory.servers.push(status);
    const { host, port, triad, manager } = server;
    for (const entry of server.features) {
      const { state, draws } = entry;
      const isRlm = manager === "rlm";
      const vendor = isRlm && entry.vendor ? spell(entry.vendor) : entry.vendor;
      const feature = isRlm ? spell(entry.feature) : entry.feature;
      const place = { vendor, feature, server: addressOf(server) };
      if (state === "uncounted" && !draws) {
        inventory.uncounted.push(place);
        warnings.add("Uncounted", warnings.wording.uncounted(feature, place.server));
      }
      if (!isPool(entry)) continue;
      const key = `${vendor} ${feature}`;
      const pool = pools.get(key) ?? { vendor, feature, servers: [] };
      if (draws) pool.draws ??= draws.map((draw) => ({ ...draw, feature: isRlm ? spell(draw.feature) : draw.feature }));
      if (vendor === null && !pools.has(key)) warnings.add("UnknownVendor", warnings.wording.unknownVendor(feature));
      pools.set(key, pool);
      const healthy = problemOf(server, entry) === undefined;
      pool.servers.push({
        host,
        port,
        ...(state === "counted" && { total: entry.total }),
        consumed: entry.used,
        healthy,
        manager,
        ...(triad && { triad }),
        ...(entry.expiries && { expiries: entry.expiries }),
        ...(status.reportedAt && { reportedAt: status.reportedAt }),
      });
      for (const { user, host, seats, start } of entry.checkouts) {
        inventory.checkouts.push({ vendor, feature, server: place.server, user, host, seats, start });
      }
    }
  }
  const { wording } = warnings;
  for (const { vendor, feature, draws = [] } of pools.values()) {
    for (const drawn of draws.filter((draw) => !pools.has(`${vendor} ${draw.feature}`)))
      warnings.add("Draws", wording.drawsOnMissing(feature, drawn.feature));
  }
  for (const manager of new Set(servers.map(({ manager }) => manager))) {
    if (manager !== "other" && MANAGERS[manager].isUntried)
      warnings.add("Untried", wording.untried(MANAGERS[manager].name));
  }
  return { pools: [...pools.values()], ...inventory, warnings: warnings.list() };
}
