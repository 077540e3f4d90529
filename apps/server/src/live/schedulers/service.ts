import { headroom, type PoolName, poolLabel } from "@usher/engine";
import type { Database } from "../../store/store.ts";
import type { Committer } from "../journal/committer.ts";
import { releaseJob } from "../operations/release.ts";
import type { Moment } from "../state/commit-group.ts";
import { type Plan, planStarts } from "./plan.ts";
import { Roster, type Scheduler } from "./roster.ts";
import type { AgentStatus, Round, RoundAnswer } from "./schemas.ts";

const MINUTE_MS = 60_000;

export type RoundResult = Omit<RoundAnswer, "stopped"> & { plan: Plan };

function holdings({ state, inForce }: Moment, name: string, labels: readonly string[]): Omit<RoundAnswer, "stopped"> {
  const wanted = new Set(labels);
  const usable = new Map<string, number>();
  for (const listed of inForce.pools) {
    if (!wanted.has(poolLabel(listed))) continue;
    const { ledger, admissions } = state.pool(listed);
    let seats = 0;
    for (const server of ledger.servers) if (server.healthy) seats += headroom(server);
    for (const { job, request } of admissions) if (job?.scheduler === name) seats += request.seats;
    usable.set(poolLabel(listed), seats);
  }
  const holding = state.admissions.jobsOf(name).map(([id, [first]]) => ({ id, attempt: first?.job?.attempt ?? 0 }));
  return { holding, usable: Object.fromEntries(usable) };
}

/** The server's side of the agents that run beside schedulers. */
export class Schedulers {
  readonly roster: Roster;
  private readonly plans = new WeakMap<Scheduler["listing"], { basis: string; plan: Promise<Plan> }>();

  constructor(
    private readonly committer: Committer,
    db: Database,
    now: () => number,
  ) {
    this.roster = new Roster(db, now);
  }

  /** Undefined if the round counts on a list that this instance lacks. Its ended jobs are released all the same. */
  async round(name: string, { ended, version, waiting, pools, agent }: Round): Promise<RoundResult | undefined> {
    if (ended.length > 0) {
      await this.committer.submit((group) => {
        for (const job of ended) releaseJob(group, { scheduler: name, ...job });
      });
    }
    if (version === undefined)
      return this.committer.read((moment) => ({ ...holdings(moment, name, pools), plan: new Map() }));
    if (waiting !== undefined && this.roster.get(name)?.version === undefined) await this.roster.refresh();
    const scheduler = this.roster.hear(name, version, waiting, agent);
    if (scheduler === undefined) return undefined;
    const [held, planned] = await this.committer.read(
      (moment) => [holdings(moment, name, pools), this.plan(moment, scheduler)] as const,
    );
    const plan = await planned;
    scheduler.stopped = plan.size;
    await this.roster.save(scheduler);
    return { ...held, plan };
  }

  /** Kept while the list, the seats, the policy and the minute stay the same. */
  plan(moment: Moment, scheduler: Scheduler): Promise<Plan> {
    const basis = [moment.state.seq, moment.inForce.revision, Math.floor(moment.now / MINUTE_MS)].join();
    const known = this.plans.get(scheduler.listing);
    const plan = known?.basis === basis ? known.plan : planStarts(moment, scheduler);
    this.plans.set(scheduler.listing, { basis, plan });
    return plan;
  }

  /** Counts, for a pool, the jobs that wait for it in any scheduler. */
  waitingCount(): (pool: PoolName) => number {
    const active = this.roster.active();
    return (pool) => active.reduce((sum, { listing }) => sum + listing.waitingFor(pool), 0);
  }

  async agents(): Promise<AgentStatus[]> {
    await this.roster.refresh();
    return this.committer.read(({ state }) =>
      this.roster.all().map(({ name, agent, heardAt, listing, stopped }) => ({
        scheduler: name,
        ...agent,
        lastHeardAt: new Date(heardAt).toISOString(),
        pending: listing.jobs.length,
        stopped,
        running: state.admissions.jobsOf(name).length,
      })),
    );
  }
}
