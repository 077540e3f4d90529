import {
  addressOf,
  type Grant,
  type Job,
  type JobId,
  JobState,
  type Outcome,
  type Policy,
  type Pool,
  type PoolLedger,
  PoolMap,
  type PoolName,
  type PoolState,
} from "@usher/engine";
import { Outbox } from "../../history/outbox.ts";
import { idleReservationsView } from "../polls/idle-reservations.ts";
import { type Caller, isJobGrant, type JobGrant } from "./caller.ts";
import { JobIndex } from "./job-index.ts";
import type { Meter } from "./meter.ts";
import { asObserved, type Observation, serverKey } from "./observation.ts";
import { PolledServer, type PoolPolls } from "./polled-server.ts";

/** One revision of the rules and the inventory. */
export interface InForce {
  revision: number;
  policy: Policy;
  pools: readonly Pool[];
}

function isStockedFrom(ledger: PoolLedger, { servers, draws }: Pool): boolean {
  return servers === ledger.stock && (draws === undefined ? ledger.draws.length === 0 : draws === ledger.draws);
}

/** Everything that the journal's events add up to: the engine's jobs and seats, and what polls have shown. */
export class LiveState {
  /** The number and the time of the last journal entry in it. */
  seq = 0;
  at = 0;
  /** Its pools are not brought up to date with the inventory: read one through `pool`. */
  readonly engine = new JobState<Caller>();
  readonly names = new JobIndex();
  readonly polls = new PoolMap<PoolPolls>();
  /** By user, in lower case: the groups of their latest job, if it had any. */
  readonly groups = new Map<string, string[]>();
  /** The hosts that jobs have started on, by `hostKey`. */
  readonly nodes = new Set<string>();
  /** Unset until a budget or a report needs it. It is worked out from the history, so no snapshot holds it. */
  meter: Meter | undefined = undefined;
  readonly outbox = new Outbox();
  readonly outcomes: Record<Outcome, number> = {
    Admitted: 0,
    PolicyDenied: 0,
    NoCapacity: 0,
    UnknownPool: 0,
    ThrottleDeferred: 0,
  };
  /** Set while a snapshot is being written. */
  beforeChange: ((job: Job<Caller>) => void) | undefined = undefined;
  /** As `advanceTo` last gave them. */
  inForce: InForce | undefined = undefined;
  now = 0;
  listed = new PoolMap<Pool>();

  get answers(): number {
    const { Admitted, PolicyDenied, NoCapacity, UnknownPool, ThrottleDeferred } = this.outcomes;
    return Admitted + PolicyDenied + NoCapacity + UnknownPool + ThrottleDeferred;
  }

  /** A pool in which nobody waits is restocked only when it is next read, so that a large inventory holds nothing up. */
  advanceTo(inForce: InForce, now: number): void {
    if (inForce.pools !== this.inForce?.pools) {
      this.listed = new PoolMap();
      for (const pool of inForce.pools) this.listed.set(pool, pool);
    }
    this.inForce = inForce;
    this.now = now;
    for (const { ledger } of [...this.engine.queue.pools]) this.pool(ledger);
  }

  /** Call it before the engine reads the pool, or those that it draws on. It costs nothing unless the inventory or a poll has changed, or gone stale. */
  pool(name: PoolName): PoolState {
    const pool = this.engine.pool(name);
    const inventory = this.listed.get(name);
    const polls = this.polls.get(name);
    if (inventory?.draws !== undefined)
      for (const { feature } of inventory.draws) this.pool({ vendor: name.vendor, feature });
    if (polls !== undefined) this.restockPolled(name, inventory, polls);
    else if (inventory === undefined ? pool.isListed : !isStockedFrom(pool.ledger, inventory))
      this.engine.restock(name, inventory?.servers, undefined, inventory?.draws);
    return pool;
  }

  /** The pool, unless the inventory lacks it. A name that nothing has ever used leaves no trace. */
  knownPool(name: PoolName): PoolState | undefined {
    const pool = (this.listed.get(name) ?? this.engine.pools.get(name)) && this.pool(name);
    return pool?.isListed ? pool : undefined;
  }

  /** The inventory's pools, and then those that have left it. */
  poolNames(): PoolName[] {
    const ledgers = Array.from(this.engine.pools.values(), ({ ledger }) => ledger);
    return [...(this.inForce?.pools ?? []), ...ledgers.filter((name) => this.listed.get(name) === undefined)];
  }

  /** `address` is a `host:port`, in any case. */
  polled(pool: PoolName, address: string): PolledServer | undefined {
    return this.polls.get(pool)?.servers.get(address.toLowerCase());
  }

  observe({ vendor, feature }: PoolName, address: string, observation: Observation): PolledServer {
    const pool = { vendor, feature };
    const polls: PoolPolls = this.polls.get(pool) ?? { servers: new Map() };
    const server = this.polled(pool, address) ?? new PolledServer(this.engine, pool, address, observation);
    server.observation = observation;
    polls.servers.set(address.toLowerCase(), server);
    polls.stocked = undefined;
    this.polls.set(pool, polls);
    return server;
  }

  /** The job that has this admission, whether or not it holds its seats. */
  jobOfAdmission(id: string): Job<Caller> | undefined {
    const job = this.engine.job(id);
    return job !== undefined && job.data.admissionIds === undefined ? job : this.names.byAdmission.get(id);
  }

  /** The admission's seats, if it holds them. */
  grant(id: string): JobGrant | undefined {
    const job = this.jobOfAdmission(id);
    const grant = job?.grants[job.data.admissionIds?.indexOf(id) ?? 0];
    return isJobGrant(grant) ? grant : undefined;
  }

  /** Where the seats are now: their server may have moved, or left the inventory. */
  addressOf(grant: Grant): string {
    const server = this.pool(grant.request).ledger.serverOf(grant);
    return server === undefined ? grant.server : addressOf(server);
  }

  /** The job, for an event that is about to change it. */
  toChange(id: JobId): Job<Caller> {
    const job = this.engine.job(id) as Job<Caller>;
    this.beforeChange?.(job);
    return job;
  }

  private restockPolled(name: PoolName, inventory: Pool | undefined, polls: PoolPolls): void {
    const { now } = this;
    const policy = this.inForce?.policy;
    const { stocked } = polls;
    if (stocked && stocked.inventory === inventory && stocked.policy === policy && now <= stocked.until) return;

    const polled = inventory?.servers.map((server) => polls.servers.get(serverKey(server))) ?? [];
    const staleTimes = polled.map((server) => server?.observation.staleAt ?? Infinity);
    polls.stocked = { inventory, policy, until: Math.min(...staleTimes.filter((staleAt) => now <= staleAt)) };
    const servers = inventory?.servers.map((server, index) => {
      const seen = polled[index];
      return seen === undefined ? server : asObserved(server, seen.observation, seen.checkedOut, now);
    });
    const idle = polled.map((seen, index) =>
      servers?.[index]?.healthy ? seen?.observation.counts?.reservations : undefined,
    );
    this.engine.restock(
      name,
      servers,
      policy && idleReservationsView(policy, this.engine.pool(name).ledger, idle),
      inventory?.draws,
    );
  }
}
