import {
  addressOf,
  type Draw,
  type Expiry,
  LIMITS,
  type Locale,
  ownSeats,
  type Pool,
  type Server,
} from "@usher/engine";
import { messages } from "../messages.ts";
import { speller } from "../spellings.ts";
import { type ImportWarning, Warnings } from "../warnings.ts";
import { addExpiry, mergeExpiries } from "./expiries.ts";
import type { ImportedPool, ImportedServer, ReportedInventory, ServerStatus } from "./inventory.ts";
import { UNKNOWN_HOST } from "./locate-servers.ts";
import { ServerIndex } from "./same-server.ts";

export interface InventoryChange {
  /** Null for a feature whose vendor is still to be given; it is left out of the merge. */
  vendor: string | null;
  feature: string;
  /** `host:port`, as the merged inventory spells it. */
  server: string;
  /**
   * `missing`: its server no longer reports it. `older`: the inventory has the counts of a later report.
   * `undecided`: its licences may add to the seats or replace them, so it stays as it was.
   */
  kind: "undecided" | "new-pool" | "new-server" | "updated" | "unchanged" | "down" | "left-out" | "missing" | "older";
  before?: Server;
  after: Server;
  /** What the import says that the pool draws on. */
  draws?: Draw[];
}

export interface MergedInventory {
  pools: Pool[];
  changes: InventoryChange[];
}

/** What a licence file that may be an add-on does to the seats that a server has. */
export const LICENCE_USES = ["add", "replace"] as const;
export type LicenceUse = (typeof LICENCE_USES)[number];

/** What the user has decided. */
export interface MergeChoices {
  /** By feature, the vendors that neither the report nor the inventory tells. */
  vendors?: ReadonlyMap<string, string>;
  /** A feature that is missing gets no seats. Its server stays, with its price and the rules that name it. */
  emptiesMissing?: boolean;
  takesOlder?: boolean;
  licenceUse?: LicenceUse;
}

function setExpiries(server: Server, expiries: Expiry[]): void {
  if (expiries.length > 0) server.expiries = expiries;
  else if (server.expiries) delete server.expiries;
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
  readonly #drawnOn = new Set<string>();
  readonly #counted = new Set<Server>();
  readonly #statuses: ServerIndex<ServerStatus>;
  readonly #choices: MergeChoices;
  readonly #addOns = new Map<ServerStatus | undefined, Set<string>>();
  readonly #fullyShown = new Map<ServerStatus | undefined, Set<string>>();
  readonly #spellVendor: (name: string) => string;
  readonly #spellFeature: (name: string) => string;

  constructor(current: readonly Pool[], statuses: ServerStatus[], choices: MergeChoices) {
    this.#statuses = new ServerIndex(statuses);
    this.#choices = choices;
    for (const status of statuses) {
      this.#addOns.set(status, new Set(status.mayAdd));
      this.#fullyShown.set(status, new Set(status.showsEverySeat));
    }
    this.#spellVendor = speller(current.map(({ vendor }) => vendor));
    this.#spellFeature = speller(current.map(({ feature }) => feature));
    this.pools = current.map((pool) => ({ ...pool, servers: pool.servers.map((server) => ({ ...server })) }));
    for (const pool of this.pools) this.#index(pool);
    for (const { vendor, draws = [] } of current)
      for (const { feature } of draws) this.#drawnOn.add(`${vendor} ${feature}`);
    this.#knownServers = new ServerIndex(current.flatMap((pool) => pool.servers));
  }

  #index(pool: Pool): { pool: Pool; servers: ServerIndex<Server> } {
    const entry = { pool, servers: new ServerIndex(pool.servers) };
    this.#byFeature.set(pool.feature, (this.#byFeature.get(pool.feature) ?? new Map()).set(pool.vendor, entry));
    return entry;
  }

  /** The vendor of the one pool that already has this feature on this server. */
  knownVendor(feature: string, server: ImportedServer): string | undefined {
    const owners = [...(this.#byFeature.get(feature)?.values() ?? [])].filter(({ servers }) => servers.find(server));
    return owners.length === 1 ? owners[0]?.pool.vendor : undefined;
  }

  /** Undefined where a pool that it draws on is missing or draws itself, or where it is drawn on. */
  #usableDraws(vendor: string, feature: string, draws: readonly Draw[]): Draw[] | undefined {
    const spelt = draws.map((draw) =>
      this.#byFeature.has(draw.feature) ? draw : { ...draw, feature: this.#spellFeature(draw.feature) },
    );
    const isUsable = (draw: Draw): boolean => {
      const drawn = this.#byFeature.get(draw.feature)?.get(vendor)?.pool;
      return drawn !== undefined && !drawn.draws?.length && draw.feature !== feature;
    };
    if (!spelt.every(isUsable) || this.#drawnOn.has(`${vendor} ${feature}`)) return undefined;
    for (const draw of spelt) this.#drawnOn.add(`${vendor} ${draw.feature}`);
    return spelt;
  }

  add(named: string | null, { feature: product, draws: stated }: ImportedPool, imported: ImportedServer): void {
    const isRlm = imported.manager === "rlm";
    const vendor = isRlm && named ? this.#spellVendor(named) : named;
    const feature = isRlm && !this.#byFeature.has(product) ? this.#spellFeature(product) : product;
    // Rules name their targets as the inventory spells them, so a known server keeps its spelling.
    const { host, port } = this.#knownServers.find(imported) ?? imported;
    const draws = stated && vendor !== null ? this.#usableDraws(vendor, feature, stated) : undefined;
    const place = { vendor, feature, server: addressOf({ host, port }), ...(stated && { draws: draws ?? stated }) };
    const fresh: Server = { id: place.server, ...imported, host, port, reserved: 0, costPerSeatHour: 0 };
    setExpiries(fresh, fresh.expiries ?? []);
    if (vendor === null || host === UNKNOWN_HOST || (imported.total === undefined && !draws)) {
      this.changes.push({ ...place, kind: "left-out", after: fresh });
      return;
    }
    let entry = this.#byFeature.get(feature)?.get(vendor);
    const existing = entry?.servers.find(imported);
    if (existing) {
      const before = { ...existing };
      const counts = this.#update(existing, imported, `${named}:${product}`);
      const kind =
        counts === "unchanged" && draws && JSON.stringify(draws) !== JSON.stringify(entry?.pool.draws)
          ? "updated"
          : counts;
      this.changes.push({
        ...place,
        server: addressOf(existing),
        kind,
        before,
        after: kind === "older" || kind === "undecided" ? fresh : existing,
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
    if (entry && draws) entry.pool.draws = draws;
    this.#counted.add(existing ?? fresh);
  }

  #isOlder({ reportedAt }: Pick<ServerStatus, "reportedAt">, server: Server): boolean {
    return !this.#choices.takesOlder && reportedAt !== undefined && reportedAt < (server.reportedAt ?? "");
  }

  /** `label` is the pool as the report names it. */
  #update(server: Server, imported: ImportedServer, label: string): InventoryChange["kind"] {
    if (this.#isOlder(imported, server)) return "older";
    const status = this.#statuses.find(imported);
    const mayAdd = this.#addOns.get(status)?.has(label);
    const { licenceUse } = this.#choices;
    if (mayAdd && licenceUse === "add" && imported.total !== undefined) {
      const { expiries = [], total = 0 } = imported;
      const known = (server.expiries ?? []).map((expiry) => ({ ...expiry }));
      server.total = Math.min(LIMITS.seats, ownSeats(server) + total);
      setExpiries(
        server,
        expiries.reduce((list, { date, seats }) => addExpiry(list, date, seats), known),
      );
      return "updated";
    }
    const hasOtherDates = server.expiries && JSON.stringify(server.expiries) !== JSON.stringify(imported.expiries);
    const differs = server.total !== imported.total || (hasOtherDates && server.expiries?.[0]?.seats !== undefined);
    if (mayAdd && !licenceUse && ownSeats(server) > 0 && differs) return "undecided";
    const figures = (): string => JSON.stringify([server.total, server.consumed, server.healthy, server.expiries]);
    const before = figures();
    const { total, consumed, healthy, manager, triad, reportedAt } = imported;
    const isStatus = status?.source !== "licences";
    Object.assign(
      server,
      { manager },
      triad && { triad },
      reportedAt && { reportedAt },
      isStatus && { consumed, healthy },
    );
    // Whatever count a status report prints for a token product is not its own.
    if (total === undefined) delete server.total;
    else if (server.total !== undefined || !isStatus) server.total = total;
    const shown = { expiries: imported.expiries, showsEverySeat: this.#fullyShown.get(status)?.has(label) };
    setExpiries(server, mergeExpiries(server.expiries ?? [], shown, reportedAt?.slice(0, 10) ?? ""));
    return figures() === before ? "unchanged" : "updated";
  }

  /** Looks at what a reported server has in the inventory, but not in the report. One that is down keeps its counts. */
  markUnreported(unplaced: ReadonlySet<string>): void {
    for (const { vendor, feature, servers } of this.pools) {
      for (const server of servers) {
        const status = this.#counted.has(server) ? undefined : this.#statuses.find(server);
        if (!status) continue;
        const change = { vendor, feature, server: addressOf(server), before: { ...server }, after: server };
        if (this.#isOlder(status, server)) continue;
        if (reportedProblem(status, vendor, feature) !== undefined) {
          server.healthy = false;
          this.changes.push({ ...change, kind: "down" });
        } else if (
          status.source === "status" ||
          (status.vendors.includes(vendor) && this.#choices.licenceUse !== "add")
        ) {
          if (server.total === 0 || server.total === undefined || unplaced.has(feature)) continue;
          if (this.#choices.emptiesMissing) setExpiries(Object.assign(server, { total: 0, consumed: 0 }), []);
          this.changes.push({ ...change, kind: "missing" });
        }
      }
    }
  }
}

/**
 * Lays a report over the inventory. Counts, dates and health come from the report; ids, limits, prices, the order of
 * servers and the servers that it does not mention stay.
 */
export function mergeInventory(
  current: readonly Pool[],
  imported: Pick<ReportedInventory, "pools" | "servers">,
  choices: MergeChoices = {},
): MergedInventory {
  const merge = new Merge(current, imported.servers, choices);
  // A pool is there before any draws on it.
  for (const pool of imported.pools.toSorted((a, b) => Number(Boolean(a.draws)) - Number(Boolean(b.draws)))) {
    const { vendor, feature, servers } = pool;
    for (const server of servers) {
      merge.add(vendor ?? merge.knownVendor(feature, server) ?? (choices.vendors?.get(feature) || null), pool, server);
    }
  }
  merge.markUnreported(new Set(merge.changes.filter(({ kind }) => kind === "left-out").map(({ feature }) => feature)));
  return { pools: merge.pools, changes: merge.changes };
}

/** Flags the changes that need the user's word. */
export function mergeWarnings(changes: readonly InventoryChange[], locale: Locale = "en"): ImportWarning[] {
  const warnings = new Warnings(messages[locale]);
  const older = new Set<string>();
  for (const { kind, feature, server, before, after } of changes) {
    if (kind === "missing") warnings.add("MissingFeature", warnings.wording.missingFeature(feature, server));
    if (kind === "undecided") {
      warnings.add("AddOrReplace", warnings.wording.addOrReplace(feature, server, before?.total ?? 0, ownSeats(after)));
    }
    if (kind !== "older" || older.has(server)) continue;
    older.add(server);
    warnings.add("OlderReport", warnings.wording.olderReport(server, after.reportedAt ?? "", before?.reportedAt ?? ""));
  }
  return warnings.list();
}
