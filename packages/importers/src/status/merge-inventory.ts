import { addressOf, type Pool, type Server, serverSchema } from "@usher/engine";
import type { ImportedServer, Inventory, ServerStatus } from "./inventory.ts";
import { UNKNOWN_HOST } from "./locate-servers.ts";
import { ServerIndex } from "./same-server.ts";

export interface InventoryChange {
  /** Null for a feature whose vendor is still to be given; it is left out of the merge. */
  vendor: string | null;
  feature: string;
  /** `host:port`, as the merged inventory spells it. */
  server: string;
  kind: "new-pool" | "new-server" | "updated" | "unchanged" | "down" | "left-out";
  before?: Server;
  after: Server;
}

export interface MergedInventory {
  pools: Pool[];
  changes: InventoryChange[];
}

/** Why a report gives no counts to trust for one feature of a server, if it says. */
function reportedProblem(status: ServerStatus, vendor: string, feature: string): string | undefined {
  return (
    status.problem ??
    status.downVendors.find((down) => down.vendor === vendor)?.problem ??
    status.failedFeatures.find((failed) => failed.feature === feature && (failed.vendor ?? vendor) === vendor)?.problem
  );
}

class Merge {
  readonly pools: Pool[];
  readonly changes: InventoryChange[] = [];
  readonly #byFeature = new Map<string, Map<string, { pool: Pool; servers: ServerIndex<Server> }>>();
  readonly #knownServers: ServerIndex<Server>;
  readonly #counted = new Set<Server>();

  constructor(current: readonly Pool[]) {
    this.pools = current.map((pool) => ({ ...pool, servers: pool.servers.map((server) => ({ ...server })) }));
    for (const pool of this.pools) this.#index(pool);
    this.#knownServers = new ServerIndex(current.flatMap((pool) => pool.servers));
  }

  #index(pool: Pool): { pool: Pool; servers: ServerIndex<Server> } {
    const entry = { pool, servers: new ServerIndex(pool.servers) };
    this.#byFeature.set(pool.feature, (this.#byFeature.get(pool.feature) ?? new Map()).set(pool.vendor, entry));
    return entry;
  }

  /** The vendor of the one pool that already has this feature on this server. */
  vendorOf(feature: string, server: ImportedServer): string | undefined {
    const owners = [...(this.#byFeature.get(feature)?.values() ?? [])].filter(({ servers }) => servers.find(server));
    return owners.length === 1 ? owners[0]?.pool.vendor : undefined;
  }

  add(vendor: string | null, feature: string, imported: ImportedServer): void {
    // Rules name their targets as the inventory spells them, so a known server keeps its spelling.
    const { host, port } = this.#knownServers.find(imported) ?? imported;
    const place = { vendor, feature, server: addressOf({ host, port }) };
    const fresh = serverSchema.parse({ ...imported, host, port });
    if (vendor === null || host === UNKNOWN_HOST) {
      this.changes.push({ ...place, kind: "left-out", after: fresh });
      return;
    }
    let entry = this.#byFeature.get(feature)?.get(vendor);
    const existing = entry?.servers.find(imported);
    if (existing) {
      const before = { ...existing };
      const { total, consumed, healthy, manager, triad } = imported;
      Object.assign(existing, { total, consumed, healthy, manager }, triad && { triad });
      const isSame = before.consumed === consumed && before.total === total && before.healthy === healthy;
      this.changes.push({
        ...place,
        server: addressOf(existing),
        kind: isSame ? "unchanged" : "updated",
        before,
        after: existing,
      });
    } else {
      this.changes.push({ ...place, kind: entry ? "new-server" : "new-pool", after: fresh });
      if (!entry) {
        entry = this.#index({ vendor, feature, servers: [] });
        this.pools.push(entry.pool);
      }
      entry.pool.servers.push(fresh);
      entry.servers.add(fresh);
    }
    this.#counted.add(existing ?? fresh);
  }

  /** A server that is down reports no counts, so its last ones stay. */
  markDown(statuses: ServerStatus[]): void {
    const reported = new ServerIndex(statuses);
    for (const { vendor, feature, servers } of this.pools) {
      for (const server of servers) {
        const status = this.#counted.has(server) ? undefined : reported.find(server);
        if (!status || reportedProblem(status, vendor, feature) === undefined) continue;
        this.changes.push({
          vendor,
          feature,
          server: addressOf(server),
          kind: "down",
          before: { ...server },
          after: server,
        });
        server.healthy = false;
      }
    }
  }
}

/**
 * Lays a report over the inventory. Counts and health come from the report; ids, limits, prices, the order of servers
 * and whatever the report does not mention stay. `vendors` gives, by feature, the vendors that neither of them tells.
 */
export function mergeInventory(
  current: readonly Pool[],
  imported: Pick<Inventory, "pools" | "servers">,
  vendors: ReadonlyMap<string, string> = new Map(),
): MergedInventory {
  const merge = new Merge(current);
  for (const { vendor, feature, servers } of imported.pools) {
    for (const server of servers) {
      merge.add(vendor ?? merge.vendorOf(feature, server) ?? (vendors.get(feature) || null), feature, server);
    }
  }
  merge.markDown(imported.servers);
  return { pools: merge.pools, changes: merge.changes };
}
