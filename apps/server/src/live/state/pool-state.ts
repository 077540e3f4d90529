import {
  addressOf,
  type JobState,
  type Policy,
  type Pool,
  type PoolLedger,
  type PoolName,
  type Server,
} from "@usher/engine";
import type { HeldAdmission, Use } from "./live-job.ts";
import { asObserved, type Observation } from "./observation.ts";
import { outsideView } from "./outside-view.ts";

export function serverKey(server: Server): string {
  return addressOf(server).toLowerCase();
}

interface Surroundings {
  readonly engine: JobState;
  readonly inForce: { policy: Policy } | undefined;
  readonly now: number;
}

/** A job that has just ended, whose checkout a poll that began earlier may still show. */
export interface Departure {
  /** Its `serverKey`. */
  server: string;
  at: number;
  admission: HeldAdmission;
}

/** What the server knows of a pool beyond its ledger. It outlives the inventory's entry, so that an edit loses nothing. */
export class PoolState {
  readonly name: PoolName;
  readonly ledger: PoolLedger;
  /** Oldest first. */
  readonly admissions = new Set<HeldAdmission>();
  /** By `serverKey`. */
  readonly observations = new Map<string, Observation>();
  /** By `serverKey`: who has released seats since the last poll, whose checkouts the next may still show. */
  readonly leavers = new Map<string, Set<string>>();
  /** Oldest first. They matter for seconds, so no snapshot holds them. */
  readonly departures: Departure[] = [];
  inventory: Pool | undefined = undefined;
  /** The last instant at which the ledger's servers agree with the observations. */
  private freshUntil = Infinity;
  private viewedUnder: Policy | undefined = undefined;

  constructor(
    { vendor, feature }: PoolName,
    private readonly around: Surroundings,
  ) {
    this.name = { vendor, feature };
    this.ledger = around.engine.pool(this.name).ledger;
  }

  observe(key: string, observation: Observation | undefined): void {
    if (observation === undefined) this.observations.delete(key);
    else this.observations.set(key, observation);
    this.freshUntil = -Infinity;
  }

  /** Brings the ledger's servers up to date. It costs nothing unless the inventory or a poll has changed, or gone stale. */
  restock(inventory: Pool | undefined): void {
    const { engine, inForce, now } = this.around;
    const policy = this.observations.size > 0 ? inForce?.policy : undefined;
    if (inventory === this.inventory && now <= this.freshUntil && policy === this.viewedUnder) return;
    this.inventory = inventory;
    this.viewedUnder = policy;
    this.freshUntil = Infinity;
    const observed = inventory?.servers.map((server) => this.observation(server)) ?? [];
    for (const { staleAt } of observed.filter((observation) => observation !== undefined)) {
      if (now <= staleAt) this.freshUntil = Math.min(this.freshUntil, staleAt);
    }
    const servers = inventory?.servers.map((server, index) => asObserved(server, observed[index], now));
    const counts = observed.map((observation, index) => (servers?.[index]?.healthy ? observation?.counts : undefined));
    engine.restock(this.name, servers, policy && outsideView(policy, this.name, counts));
  }

  observation(server: Server): Observation | undefined {
    return this.observations.size === 0 ? undefined : this.observations.get(serverKey(server));
  }

  use(admission: HeldAdmission): Use {
    const { request, admittedAt, startedAt, everCheckedOut } = admission;
    const { vendor, feature, user, project, seats } = request;
    const holding = { vendor, feature, user, project, seats, server: this.addressOf(admission) };
    return { holding, admittedAt, startedAt, neverCheckedOut: everCheckedOut === false };
  }

  /** Where the admission's seats are now: its server may have moved, or left the inventory. */
  addressOf({ grant }: HeldAdmission): string {
    const server = this.ledger.serverOf(grant);
    return server === undefined ? grant.server : addressOf(server);
  }
}
