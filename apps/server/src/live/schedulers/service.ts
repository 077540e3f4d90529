import { headroom, MINUTE_MS, type PoolName, poolLabel } from "@usher/engine";
import type { Database } from "../../store/store.ts";
import type { Committer } from "../journal/committer.ts";
import { releaseJob } from "../operations/release.ts";
import type { Hindrance } from "../reasons.ts";
import { isJobGrant } from "../state/caller.ts";
import type { Moment } from "../state/commit-group.ts";
import { type Plan, planStarts } from "./plan.ts";
import { Roster } from "./roster.ts";
import type { AgentStatus, Round, RoundAnswer } from "./schemas.ts";
import { type Candidate, enqueue, findCandidates, type ScratchQueue, scratchQueue } from "./scratch-queue.ts";

export type RoundResult = Omit<RoundAnswer, "stopped"> & { stopped: [id: string, Hindrance][] };

/** The schedulers' waiting jobs as they stand against the real seats, with the plan for them. */
export interface Outlook extends ScratchQueue {
  plan: Plan;
}

/** What is worked out from the listings, kept while they, the seats, the policy and the minute stay the same. */
interface Workings {
  basis: unknown[];
  candidates: Promise<Candidate[]>;
  plan: Promise<Plan>;
  outlook?: Promise<Outlook>;
}

function holdings({ state, inForce }: Moment, name: string, labels: readonly string[]): Omit<RoundAnswer, "stopped"> {
  const wanted = new Set(labels);
  const usable = new Map<string, number>();
  for (const listed of inForce.pools) {
    if (!wanted.has(poolLabel(listed))) continue;
    const { ledger } = state.pool(listed);
    let seats = 0;
    for (const server of ledger.servers) if (server.healthy) seats += headroom(server);
    for (const grant of ledger.grants)
      if (isJobGrant(grant) && grant.job.data.schedulerJob?.scheduler === name) seats += grant.request.seats;
    usable.set(poolLabel(listed), seats);
  }
  const holding = [...state.names.inScheduler(name)].flatMap(([id, { holdsSeats, data }]) =>
    holdsSeats ? { id, attempt: data.schedulerJob?.attempt ?? 0 } : [],
  );
  return { holding, usable: Object.fromEntries(usable) };
}

/** The server's side of the agents that run beside schedulers. */
export class Schedulers {
  readonly roster: Roster;
  private workings: Workings | undefined = undefined;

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
      return this.committer.read((moment) => ({ ...holdings(moment, name, pools), stopped: [] }));
    if (waiting !== undefined && this.roster.get(name)?.version === undefined) await this.roster.refresh();
    const scheduler = this.roster.hear(name, version, waiting, agent);
    if (scheduler === undefined) return undefined;
    const { listing } = scheduler;
    const [held, { plan }] = await this.committer.read(
      (moment) => [holdings(moment, name, pools), this.workOut(moment)] as const,
    );
    const stopped = [...(await plan)].flatMap(([job, hindrance]): RoundResult["stopped"] =>
      listing.byId.get(job.id) === job ? [[job.id, hindrance]] : [],
    );
    scheduler.stopped = stopped.length;
    await this.roster.save(scheduler);
    return { ...held, stopped };
  }

  /** Nothing if no job waits in a scheduler. */
  async outlook(): Promise<Outlook | undefined> {
    await this.roster.refresh();
    if (this.waitingCount()() === 0) return undefined;
    return this.committer.read((moment) => {
      const workings = this.workOut(moment);
      workings.outlook ??= workings.candidates.then(async (candidates) => {
        const scratch = await scratchQueue(moment, candidates);
        await enqueue(scratch, candidates);
        return { ...scratch, plan: await workings.plan };
      });
      return workings.outlook;
    });
  }

  /** Counts the jobs that wait in any scheduler: for one pool, or for any. */
  waitingCount(): (pool?: PoolName) => number {
    const active = this.roster.active();
    return (pool) =>
      active.reduce((sum, { listing }) => sum + (pool ? listing.waitingFor(pool) : listing.jobs.length), 0);
  }

  async agents(): Promise<AgentStatus[]> {
    await this.roster.refresh();
    return this.committer.read(({ state }) =>
      this.roster.all().map(({ name, agent, heardAt, listing, stopped }) => ({
        scheduler: name,
        ...agent,
        lastHeardAt: new Date(heardAt).toISOString(),
        silent: this.roster.isSilent(heardAt),
        pending: listing.jobs.length,
        stopped,
        running: state.names.inScheduler(name).size,
      })),
    );
  }

  /** One plan serves all schedulers, so that two never count on the same seat. */
  private workOut(moment: Moment): Workings {
    const { state, inForce, now } = moment;
    const active = this.roster.active();
    const basis = [
      state,
      state.seq,
      inForce,
      Math.floor(now / MINUTE_MS),
      active.length,
      ...active.map(({ listing }) => listing),
    ];
    if (this.workings?.basis.every((each, index) => each === basis[index])) return this.workings;
    const candidates = findCandidates(moment, active);
    this.workings = { basis, candidates, plan: candidates.then((found) => planStarts(moment, found)) };
    return this.workings;
  }
}
