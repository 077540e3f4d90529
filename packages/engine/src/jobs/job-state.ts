import type { Policy } from "../decide/policy.ts";
import type { Grant, GrantRecord } from "../ledger/grant.ts";
import { PoolLedger, type PoolView } from "../ledger/pool-ledger.ts";
import type { Spending } from "../ledger/spending.ts";
import type { CountedServer, Draw, Pool, PoolName, Server } from "../model/pool.ts";
import { PoolMap } from "../model/pool-map.ts";
import { drawnRequest, type SeatRequest } from "../model/request.ts";
import type { JobEvent } from "./events.ts";
import { Job, type JobId, type JobSpec } from "./job.ts";
import { PoolState } from "./queue/pool-state.ts";
import { Queue } from "./queue/queue.ts";
import { wakeAll, wakeForGrant } from "./queue/sleep.ts";

/** A job as plain JSON, for a snapshot. */
export interface JobRecord<Data = unknown> {
  spec: JobSpec;
  /** By request. Empty while it waits. */
  grants: ((GrantRecord & Partial<Pick<Grant, "admittedAt" | "startedAt" | "data">>) | null | undefined)[];
  data?: Data;
}

const NO_DRAWS: readonly Draw[] = [];

/** Every pool's seats, and every job that waits or holds some. Jobs change only through `applyJobEvent`. */
export class JobState<Data = unknown> {
  /** In order of arrival. */
  readonly jobs = new Map<JobId, Job<Data>>();
  readonly pools = new PoolMap<PoolState>();
  readonly queue = new Queue((name) => this.pool(name));
  private poolCount = 0;
  private arrivals = 0;
  // Each step of a job asks for the job and its pool several times, so the last answers are kept at hand.
  private lastId: JobId | undefined = undefined;
  private lastJob: Job<Data> | undefined = undefined;
  private lastVendor = "";
  private lastFeature = "";
  private lastPool: PoolState | undefined = undefined;

  /** Without `spending`, the budget facts are all zero. */
  constructor(
    inventory: readonly Pool[] = [],
    public spending?: Spending,
  ) {
    for (const pool of inventory) this.restock(pool, pool.servers, undefined, pool.draws);
  }

  /** The number that the next new job will have. */
  get nextSerial(): number {
    return this.arrivals;
  }

  /** From now on the budget facts read this. The caller has counted the seats in use in it, each at its grant's `price`. */
  trackSpending(spending: Spending): void {
    this.spending = spending;
    for (const pool of this.pools.values()) {
      pool.ledger.spent = spending;
      this.reconsider(pool);
    }
  }

  /** Made, with no servers, if it is new. */
  pool(name: PoolName): PoolState {
    return this.findPool(name) ?? this.addPool(name);
  }

  /** The pool, unless the inventory lacks it. */
  listedPool(name: PoolName): PoolState | undefined {
    const pool = this.findPool(name);
    return pool?.isListed ? pool : undefined;
  }

  /** Gives a pool its servers, with the counts that are not Usher's own. Without any, it has left the inventory. */
  restock(
    name: PoolName,
    servers: readonly Server[] | undefined,
    view?: PoolView,
    draws: readonly Draw[] = NO_DRAWS,
  ): void {
    const pool = this.pool(name);
    pool.isListed = servers !== undefined;
    const drawsDiffer = draws !== pool.ledger.draws && JSON.stringify(draws) !== JSON.stringify(pool.ledger.draws);
    const keysDiffer = drawsDiffer || view?.signature !== pool.ledger.view?.signature;
    pool.ledger.restock(servers ?? [], draws);
    pool.ledger.view = view;
    if (keysDiffer) this.queue.reclassify(pool);
    this.reconsider(pool);
  }

  /** `server` is one of the pool's ledger. */
  setHealth(pool: PoolState, server: CountedServer, healthy: boolean): void {
    if (server.healthy === healthy) return;
    server.healthy = healthy;
    this.reconsider(pool);
  }

  /** Books a request's seats, and those that they draw. It tells the queue nothing. */
  hold(request: SeatRequest, record: GrantRecord): Grant {
    const { ledger } = this.pool(request);
    const grant = ledger.hold(request, record);
    if (record.drawn === undefined) return grant;
    const { server, serverId, started, endsBy } = record;
    grant.drawn = record.drawn.map(({ feature, seats, reservationId, price }) => {
      const asked = ledger.drawnBy(request).find((each) => each.feature === feature && each.seats === seats);
      const part = this.hold(asked ?? drawnRequest(request, feature, seats), {
        server,
        serverId,
        started,
        endsBy,
        reservationId,
        price,
      });
      part.drawnFor = grant;
      return part;
    });
    return grant;
  }

  /** From `at`, the grant's seats count towards this month's spending, at its `price` or else its server's present one. */
  startSpending(grant: Grant, at: number): void {
    if (this.spending === undefined) return;
    grant.price ??= this.pool(grant.request).ledger.serverOf(grant)?.costPerSeatHour ?? 0;
    this.spending.begin(grant.request, grant.server, grant.price, at);
  }

  /** Frees a grant's seats, and wakes whoever waits for them. */
  giveBack(grant: Grant, now: number): void {
    const pool = this.pool(grant.request);
    // A job sleeps on the counts of the queue's policy, which a ledger may not have seen yet.
    if (pool.sleepers.size > 0) pool.ledger.held.countUnder(this.queue.policy);
    pool.ledger.release(grant, now);
    if (grant.price !== undefined) this.spending?.end(grant.request, grant.server, grant.price, now);
    wakeForGrant(pool, grant, true);
    this.queue.moveNow(pool);
    for (const part of grant.drawn) this.giveBack(part, now);
  }

  job(id: JobId): Job<Data> | undefined {
    if (id !== this.lastId) {
      this.lastId = id;
      this.lastJob = this.jobs.get(id);
    }
    return this.lastJob;
  }

  removeJob(id: JobId): void {
    this.jobs.delete(id);
    this.lastId = id;
    this.lastJob = undefined;
  }

  addJob(spec: JobSpec): Job<Data> {
    const job = new Job<Data>(spec, this.arrivals++);
    this.jobs.set(spec.id, job);
    this.lastId = spec.id;
    this.lastJob = job;
    return job;
  }

  /** Puts back what `jobRecord` gave. Jobs must come in the order of `jobs`. */
  restore({ spec, grants, data }: JobRecord<Data>): Job<Data> {
    const job = this.addJob(spec);
    job.data = data as Data;
    for (const [index, record] of grants.entries()) {
      const request = spec.requests[index] as SeatRequest;
      if (!record) continue;
      const grant = this.hold(request, record);
      grant.admittedAt = record.admittedAt ?? spec.askedAt;
      grant.startedAt = record.startedAt;
      grant.data = record.data;
      job.setGrant(index, grant);
    }
    if (!job.holdsSeats) for (const pool of this.queue.add(job).pools) this.queue.moveNow(pool);
    return job;
  }

  private findPool(name: PoolName): PoolState | undefined {
    if (name.feature !== this.lastFeature || name.vendor !== this.lastVendor) {
      this.lastVendor = name.vendor;
      this.lastFeature = name.feature;
      this.lastPool = this.pools.get(name);
    }
    return this.lastPool;
  }

  private addPool({ vendor, feature }: PoolName): PoolState {
    const pool = new PoolState(new PoolLedger({ vendor, feature, servers: [] }), this.poolCount++);
    if (this.spending !== undefined) pool.ledger.spent = this.spending;
    this.pools.set(pool.ledger, pool);
    this.lastPool = pool;
    return pool;
  }

  private reconsider(pool: PoolState): void {
    pool.inventoryVersion++;
    wakeAll(pool);
    this.queue.moveNow(pool);
  }
}

/** It shares the caller's data with the job. */
export function jobRecord<Data>({ spec, grants, data }: Job<Data>): JobRecord<Data> {
  const record = (grant: Grant): JobRecord["grants"][number] =>
    Object.assign(grant.toJSON(), { admittedAt: grant.admittedAt, startedAt: grant.startedAt, data: grant.data });
  return { spec, grants: Array.from(grants, (grant) => grant && record(grant)), data };
}

/** What a question about jobs is answered from. */
export interface JobReading {
  readonly state: JobState;
  readonly policy: Policy;
  /** Epoch milliseconds. */
  readonly now: number;
  /** How long a waiting job may be overtaken. */
  readonly overtakeMs: number;
  /** Whether the job's verdicts should carry what they read, so that they can be explained later. */
  keepsSituation?(id: JobId): boolean;
}

/** What a command runs in. A command changes nothing but through `emit`. */
export interface JobContext extends JobReading {
  /** Must call `applyJobEvent` before it returns. */
  emit(event: JobEvent): void;
}
