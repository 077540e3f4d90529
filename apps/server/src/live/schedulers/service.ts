import { nextMinute, type PoolName, poolLabel } from "@usher/engine";
import type { Database } from "../../store/store.ts";
import type { Committer } from "../journal/committer.ts";
import { releaseJob } from "../operations/release.ts";
import type { Blocker } from "../reasons.ts";
import type { LiveView } from "../state/commit-group.ts";
import { AgentReports } from "./agent-reports.ts";
import { Demand, type Refresher } from "./demand.ts";
import { findPositions, type QueuePosition } from "./places.ts";
import { type BlockedJobs, planStarts } from "./plan.ts";
import type { AgentStatus, Round, RoundAnswer } from "./schemas.ts";
import { type Candidate, enqueue, findCandidates, type ScratchQueue, scratchQueue } from "./scratch-queue.ts";
import { usableSeats } from "./usable-seats.ts";

type Holdings = Pick<RoundAnswer, "holding" | "usable">;
export type RoundResult = Holdings & { stopped: [id: string, Blocker][]; places: QueuePosition[] };

/** The schedulers' waiting jobs as they stand against the real seats, with the plan for them. */
export interface PlannedQueue extends ScratchQueue {
  plan: BlockedJobs;
}

/** What is worked out from the listings, kept while they, the seats and the policy stay the same. */
interface CachedPlan {
  basis: unknown[];
  /** From when it was made, to when time alone could change it. */
  span: [from: number, until: number];
  candidates: Promise<Candidate[]>;
  plan: Promise<BlockedJobs>;
  places?: Promise<QueuePosition[]>;
  plannedQueue?: Promise<PlannedQueue>;
}

function holdings({ state, inForce }: LiveView, name: string, labels: readonly string[]): Holdings {
  const wanted = new Set(labels);
  const usable = inForce.pools
    .filter((pool) => wanted.has(poolLabel(pool)))
    .map((pool) => [poolLabel(pool), usableSeats(state, pool, name)]);
  const holding = [...state.names.inScheduler(name)].flatMap(([id, { holdsSeats, data }]) =>
    holdsSeats ? { id, attempt: data.schedulerJob?.attempt ?? 0 } : [],
  );
  return { holding, usable: Object.fromEntries(usable) };
}

/** The server's side of the agents that run beside schedulers. */
export class Schedulers {
  readonly agentReports: AgentReports;
  readonly demand = new Demand();
  private cachedPlan: CachedPlan | undefined = undefined;

  constructor(
    private readonly committer: Committer,
    db: Database,
    now: () => number,
  ) {
    this.agentReports = new AgentReports(db, now);
  }

  /** `refresher` is told of the pools that jobs want, before they are let go. Returns the function that stops that. */
  onDemand(refresher: Refresher): () => void {
    return this.demand.listen(refresher);
  }

  /** By its node name or its host name, short or full, in any case. */
  isComputeNode(host: string): boolean {
    return this.agentReports.hasNode(host);
  }

  /** Undefined if the round counts on a list that this instance lacks. Its ended jobs are released all the same. */
  async round(name: string, round: Round): Promise<RoundResult | undefined> {
    const { ended, version, waiting, pools } = round;
    if (ended.length > 0) {
      await this.committer.submit((group) => {
        for (const job of ended) releaseJob(group, { scheduler: name, ...job });
      });
    }
    if (version === undefined)
      return this.committer.read((view) => ({ ...holdings(view, name, pools), stopped: [], places: [] }));
    if (waiting !== undefined && this.agentReports.get(name)?.version === undefined) await this.agentReports.refresh();
    const scheduler = this.agentReports.hear(name, round);
    if (scheduler === undefined) return undefined;
    const { listing } = scheduler;
    const { listed } = this.committer.view.state;
    await this.demand.announce(listing.pools.filter((pool) => listed.get(pool) !== undefined));
    const [held, { plan, places }] = await this.committer.read((view) => {
      const cachedPlan = this.workOut(view);
      cachedPlan.places ??= cachedPlan.plan.then(async (plan) =>
        findPositions(view.state, await cachedPlan.candidates, plan),
      );
      return [holdings(view, name, pools), { plan: cachedPlan.plan, places: cachedPlan.places }] as const;
    });
    const ownPlaces = (await places).filter(({ candidate }) => candidate.scheduler === name);
    const stopped = [...(await plan)].flatMap(([job, blocker]): RoundResult["stopped"] =>
      listing.byId.get(job.id) === job ? [[job.id, blocker]] : [],
    );
    scheduler.stopped = stopped.filter(([id]) => listing.byId.get(id)?.stage !== "dependent").length;
    await this.agentReports.save(scheduler);
    return { ...held, stopped, places: ownPlaces };
  }

  /** Nothing if no job waits in a scheduler. */
  async plannedQueue(): Promise<PlannedQueue | undefined> {
    await this.agentReports.refresh();
    if (this.waitingCount()() === 0) return undefined;
    return this.committer.read((view) => {
      const cachedPlan = this.workOut(view);
      cachedPlan.plannedQueue ??= cachedPlan.candidates.then(async (all) => {
        const candidates = all.filter(({ pending }) => pending.stage !== "dependent");
        const scratch = await scratchQueue(view, candidates);
        await enqueue(scratch, candidates);
        return { ...scratch, plan: await cachedPlan.plan };
      });
      return cachedPlan.plannedQueue;
    });
  }

  /** Counts the jobs that wait in any scheduler: for one pool, or for any. */
  waitingCount(): (pool?: PoolName) => number {
    const active = this.agentReports.active();
    return (pool) => active.reduce((sum, { listing }) => sum + (pool ? listing.waitingFor(pool) : listing.waiting), 0);
  }

  async agents(): Promise<AgentStatus[]> {
    await this.agentReports.refresh();
    return this.committer.read(({ state }) =>
      this.agentReports.all().map(({ name, agent, heardAt, listing, stopped }) => ({
        scheduler: name,
        ...agent,
        lastHeardAt: new Date(heardAt).toISOString(),
        silent: this.agentReports.isSilent(heardAt),
        pending: listing.waiting,
        stopped,
        running: state.names.inScheduler(name).size,
      })),
    );
  }

  /** One plan serves all schedulers, so that two never count on the same seat. */
  private workOut(view: LiveView): CachedPlan {
    const { state, inForce, now } = view;
    const active = this.agentReports.active();
    const listings = active.map(({ listing }) => listing);
    const basis = [state, state.seq, inForce, listings.length, ...listings];
    const kept = this.cachedPlan;
    if (kept?.basis.every((each, index) => each === basis[index]) && now >= kept.span[0] && now < kept.span[1])
      return kept;
    let until = nextMinute(now);
    for (const { jobs } of listings) {
      for (const { since } of jobs) {
        const overdueAt = since + view.reading.overtakeMs;
        if (overdueAt > now) until = Math.min(until, overdueAt);
      }
    }
    const aliased = new Set(listings.flatMap((listing) => listing.aliased));
    const candidates = findCandidates(view, active);
    const plan = candidates.then((found) => planStarts(view, found, aliased));
    this.cachedPlan = { basis, span: [now, until], candidates, plan };
    return this.cachedPlan;
  }
}
