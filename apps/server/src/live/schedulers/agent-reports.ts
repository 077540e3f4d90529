import { hostKey, PoolMap, type PoolName } from "@usher/engine";
import type { Database } from "../../store/store.ts";
import type { Agent, ReportedJob, Round } from "./schemas.ts";

/** A job leaves the list just before its prolog asks, and is still owed its wait. */
const DEPARTED_MS = 120_000;
/** After this, what an agent last listed says nothing of the present. */
const SILENT_MS = 120_000;
const SAVE_MS = 10_000;
/** Bounds what is written for other instances, and for this one after a restart. */
const MAX_SAVED_JOBS = 10_000;

export interface PendingJob extends ReportedJob {
  /** When a round first listed it. */
  since: number;
}

/** The jobs that wait in one scheduler, in its order. Never changed in place. */
export class Listing {
  readonly byId: ReadonlyMap<string, PendingJob>;
  private readonly countsByPool = new PoolMap<number>();
  /** Every pool that its jobs want, or will. */
  readonly pools: PoolName[];
  /** Leaves out the jobs that wait for another job. */
  readonly waiting: number = 0;

  /** `aliased` are the pools that several of the scheduler's names lead to. */
  constructor(
    readonly jobs: readonly PendingJob[],
    readonly aliased: readonly string[] = [],
  ) {
    const pools = new PoolMap<PoolName>();
    this.byId = new Map(jobs.map((job) => [job.id, job]));
    for (const { requests, stage } of jobs) {
      for (const request of requests) pools.set(request, request);
      if (stage === "dependent") continue;
      this.waiting++;
      for (const [index, request] of requests.entries()) {
        const first = requests.findIndex(
          ({ vendor, feature }) => vendor === request.vendor && feature === request.feature,
        );
        if (first === index) this.countsByPool.set(request, this.waitingFor(request) + 1);
      }
    }
    this.pools = [...pools.values()];
  }

  waitingFor(pool: PoolName): number {
    return this.countsByPool.get(pool) ?? 0;
  }
}

export interface Scheduler {
  readonly name: string;
  agent: Agent | undefined;
  heardAt: number;
  listing: Listing;
  /** The agent's name for the listing. A stored one may be cut short, and so has none. */
  version: string | undefined;
  stopped: number;
  /** Its compute nodes, by `hostKey`. */
  nodes: ReadonlySet<string>;
  readonly departed: Map<string, { since: number; leftAt: number }>;
  /** What the store is known to hold. */
  saved: { at: number; listing: Listing; listedAt: number } | undefined;
}

type Tables = {
  live_schedulers: { name: string; heard_at: number; listed_at: number; stopped: number; agent: string; jobs: string };
};

/** What each scheduler's agent last reported. It books nothing, so it is kept in memory and only copied to the store. */
export class AgentReports {
  private readonly schedulers = new Map<string, Scheduler>();

  constructor(
    private readonly db: Database,
    private readonly now: () => number,
  ) {}

  get(name: string): Scheduler | undefined {
    return this.schedulers.get(name);
  }

  all(): Scheduler[] {
    return [...this.schedulers.values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Those whose listings can be believed. */
  active(): Scheduler[] {
    return this.all().filter(({ heardAt }) => !this.isSilent(heardAt));
  }

  isSilent(heardAt: number): boolean {
    return this.now() - heardAt >= SILENT_MS;
  }

  hasNode(host: string): boolean {
    const key = hostKey(host);
    return [...this.schedulers.values()].some(({ nodes }) => nodes.has(key));
  }

  /** When the job first waited, if its scheduler has listed it. */
  since(name: string, id: string): number | undefined {
    const scheduler = this.schedulers.get(name);
    const listed = scheduler?.listing.byId.get(id);
    if (listed === undefined) return scheduler?.departed.get(id)?.since;
    return listed.stage === "dependent" ? undefined : listed.since;
  }

  /** Undefined if the round leaves out a list that this instance does not have. */
  hear(name: string, { version, waiting, aliased, nodes, agent }: Round): Scheduler | undefined {
    if (waiting === undefined && this.schedulers.get(name)?.version !== version) return undefined;
    const scheduler = this.enrol(name);
    const now = this.now();
    if (waiting !== undefined) {
      const jobs = waiting.map((job) => Object.assign(job, { since: this.since(name, job.id) ?? now }));
      this.relist(scheduler, new Listing(jobs, aliased));
    }
    if (nodes !== undefined) scheduler.nodes = new Set(nodes.map(hostKey));
    return Object.assign(scheduler, { version, agent, heardAt: now });
  }

  /** Copies to the store what is new, now and then. */
  async save(scheduler: Scheduler): Promise<void> {
    const { name, heardAt, listing, stopped, agent, nodes, saved } = scheduler;
    if (saved !== undefined && Math.abs(heardAt - saved.at) < SAVE_MS) return;
    const listedAt = saved?.listing === listing ? saved.listedAt : heardAt;
    scheduler.saved = { at: heardAt, listing, listedAt };
    const row = { heard_at: heardAt, stopped, agent: JSON.stringify({ ...agent, nodes: [...nodes] }) };
    const tables = this.db.withTables<Tables>();
    if (saved?.listing === listing) {
      const { numUpdatedRows } = await tables
        .updateTable("live_schedulers")
        .set(row)
        .where("name", "=", name)
        .executeTakeFirst();
      if (numUpdatedRows > 0n) return;
    }
    const whole = { ...row, listed_at: listedAt, jobs: JSON.stringify(listing.jobs.slice(0, MAX_SAVED_JOBS)) };
    await tables
      .insertInto("live_schedulers")
      .values({ name, ...whole })
      .onConflict((conflict) => conflict.column("name").doUpdateSet(whole))
      .execute();
  }

  /** Takes over what other instances have heard since. */
  async refresh(): Promise<void> {
    const table = this.db.withTables<Tables>().selectFrom("live_schedulers");
    const rows = await table.select(["name", "heard_at", "listed_at", "stopped", "agent"]).execute();
    for (const { name, heardAt } of this.schedulers.values()) {
      const isForgotten = this.now() - heardAt >= SAVE_MS && !rows.some((row) => row.name === name);
      if (isForgotten) this.schedulers.delete(name);
    }
    for (const { name, heard_at: heardAt, listed_at: listedAt, stopped, agent } of rows) {
      const scheduler = this.enrol(name);
      if (heardAt <= scheduler.heardAt) continue;
      if (listedAt !== scheduler.saved?.listedAt) {
        const stored = await table.select("jobs").where("name", "=", name).executeTakeFirst();
        if (stored === undefined || heardAt <= scheduler.heardAt) continue;
        this.relist(scheduler, new Listing(JSON.parse(stored.jobs)));
        scheduler.version = undefined;
      }
      const saved = { at: heardAt, listing: scheduler.listing, listedAt };
      const { nodes, ...described }: Agent & { nodes?: string[] } = JSON.parse(agent);
      Object.assign(scheduler, { heardAt, stopped, agent: described, nodes: new Set(nodes), saved });
    }
  }

  async forget(name: string): Promise<void> {
    await this.db.withTables<Tables>().deleteFrom("live_schedulers").where("name", "=", name).execute();
    this.schedulers.delete(name);
  }

  private enrol(name: string): Scheduler {
    const scheduler = this.schedulers.get(name) ?? {
      name,
      agent: undefined,
      heardAt: 0,
      listing: new Listing([]),
      version: undefined,
      stopped: 0,
      nodes: new Set<string>(),
      departed: new Map(),
      saved: undefined,
    };
    this.schedulers.set(name, scheduler);
    return scheduler;
  }

  private relist(scheduler: Scheduler, listing: Listing): void {
    const { departed } = scheduler;
    const now = this.now();
    for (const [id, { leftAt }] of departed)
      if (now - leftAt > DEPARTED_MS || listing.byId.has(id)) departed.delete(id);
    for (const { id, since, stage } of scheduler.listing.jobs)
      if (stage !== "dependent" && !listing.byId.has(id)) departed.set(id, { since, leftAt: now });
    scheduler.listing = listing;
  }
}
