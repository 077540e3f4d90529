import { addressOf, LegacyLedger, type Pool, type PoolName, type Server } from "@usher/engine";
import type { Admission, Use } from "./admission.ts";
import { asObserved, type Observation } from "./observation.ts";

export function serverKey(server: Server): string {
  return addressOf(server).toLowerCase();
}

/** One pool's seats. It outlives its entry in the inventory, so that an edit cannot lose a seat that is held. */
export class PoolState {
  readonly name: PoolName;
  readonly ledger: LegacyLedger;
  readonly admissions = new Set<Admission>();
  /** By `serverKey`. */
  readonly observations = new Map<string, Observation>();
  /** By `serverKey`: who has released seats since the last poll, whose checkouts the next may still show. */
  readonly leavers = new Map<string, Set<string>>();
  inventory: Pool | undefined = undefined;
  /** The last instant at which the ledger's servers agree with the observations. */
  private freshUntil = Infinity;

  constructor({ vendor, feature }: PoolName) {
    this.name = { vendor, feature };
    this.ledger = new LegacyLedger({ vendor, feature, servers: [] });
  }

  observe(key: string, observation: Observation | undefined): void {
    if (observation === undefined) this.observations.delete(key);
    else this.observations.set(key, observation);
    this.freshUntil = -Infinity;
  }

  /** Brings the ledger's servers up to date. It costs nothing unless the inventory or a poll has changed, or gone stale. */
  restock(inventory: Pool | undefined, now: number): void {
    if (inventory === this.inventory && now <= this.freshUntil) return;
    this.inventory = inventory;
    this.freshUntil = Infinity;
    const servers = (inventory?.servers ?? []).map((server) => {
      const observation = this.observations.get(serverKey(server));
      if (observation && now <= observation.staleAt) this.freshUntil = Math.min(this.freshUntil, observation.staleAt);
      return asObserved(server, observation, now);
    });
    this.ledger.restock(
      servers,
      Array.from(this.admissions, ({ grant }) => grant),
    );
  }

  use(admission: Admission): Use {
    const { request, admittedAt, startedAt, everCheckedOut } = admission;
    const { vendor, feature, user, project, seats } = request;
    const holding = { vendor, feature, user, project, seats, server: this.addressOf(admission) };
    return { holding, admittedAt, startedAt, neverCheckedOut: everCheckedOut === false };
  }

  /** Where the admission's seats are now: its server may have moved, or left the inventory. */
  addressOf({ grant }: Admission): string {
    const server = this.ledger.serverOf(grant);
    return server === undefined ? grant.server : addressOf(server);
  }
}
