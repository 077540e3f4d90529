/**
 * A few jobs of two licences tie many pools into one group, but a tie matters only where such a job's fate could change.
 * So between two checkpoints only the pools that differ are played, and a job's other requests keep their earlier results.
 * If its fate does change, its other pools are taken in and the stretch is played again.
 */
import { leavesIn, type Pool } from "@usher/engine";
import { isAdmitted, OUTCOME_CODES } from "../result-table.ts";
import { type Checkpoint, isSameState, takeCheckpoint, waitingJobs } from "./checkpoint.ts";
import { GroupReplay } from "./group-replay.ts";
import { joinCheckpoints, type PoolCheckpoints, splitCheckpoint } from "./pool-checkpoints.ts";
import type { GroupedPools, PoolGroup } from "./pool-groups.ts";
import { type EarlierRun, finishFrom, hasNewlyParked } from "./resume.ts";
import { RowRequest } from "./row-request.ts";
import type { Stage } from "./stage.ts";

/** With fewer pools, or more of the jobs reached, most pools would be played anyway. */
const FEWEST_POOLS = 4;
const MOST_REACHED = 1 / 4;
/** After so many tries at one stretch, it takes in every pool. */
const MOST_TRIES = 3;

const savedParts = new WeakMap<Checkpoint, PoolCheckpoints>();

export class TiedPools {
  readonly #reachedJobs: Set<number>;
  /** Pools that are always played together, since one draws on the other. */
  readonly #draws: number[][] = [];
  /** Those whose requests bear on the rest of their job even when it is admitted. */
  readonly #entangling = new Set<number>();
  #isRateRead: boolean | undefined;
  /** At the start of the stretch, the pools whose state is not that of the earlier replay. */
  #differing: PoolCheckpoints = new Map();

  constructor(
    private readonly stage: Stage,
    private readonly grouped: GroupedPools,
    private readonly group: PoolGroup,
    reached: readonly number[],
    private readonly earlier: EarlierRun,
  ) {
    const { pools, policy } = stage.setup;
    this.#reachedJobs = new Set(reached.map((arrival) => group.arrivals[arrival] as number));
    for (const position of group.pools) {
      const pool = pools[position] as Pool;
      if (pool.draws?.length || policy.reservationsByPool.get(pool)) this.#entangling.add(position);
      for (const { feature } of pool.draws ?? [])
        this.#draws.push([
          position,
          pools.findIndex((each) => each.vendor === pool.vendor && each.feature === feature),
        ]);
    }
  }

  /** Whether this is quicker than playing every pool around each arrival that is reached. */
  get isWorthIt(): boolean {
    const { pools, arrivals } = this.group;
    if (pools.length - this.#draws.length < FEWEST_POOLS || this.#reachedJobs.size > arrivals.length * MOST_REACHED)
      return false;
    const firmTies = arrivals.filter((job) => this.stage.jobs.size(job) > 1 && this.#isFirm(job));
    return firmTies.length < (pools.length * this.earlier.checkpoints.length) / 2;
  }

  /** Gives the time at which the group ends. */
  play(): number {
    const { stage, group } = this;
    const { checkpoints } = this.earlier;
    let from = -1;
    for (let to = 0; to < checkpoints.length; ) {
      if (this.#playStretch(checkpoints[from], checkpoints[to] as Checkpoint)) from = to++;
      else to += to - from;
    }
    const last = checkpoints[from];
    const arrivals = group.arrivals.subarray(last?.arrived);
    if (this.#poolsToPlay(last, arrivals).size === 0 && !hasNewlyParked(stage, group, this.#reachedJobs))
      return this.earlier.endMs;
    const replay = this.#start(stage, last, { pools: group.pools, arrivals });
    return finishFrom(stage, replay, group.arrivals.subarray(0, last?.arrived ?? 0), this.#reachedJobs);
  }

  /** False if no checkpoint can be taken at its end. */
  #playStretch(from: Checkpoint | undefined, to: Checkpoint): boolean {
    const { stage, grouped, earlier } = this;
    const arrivals = this.group.arrivals.subarray(from?.arrived, to.arrived);
    const played = this.#poolsToPlay(from, arrivals);
    if (played.size === 0) return true;
    const tied = arrivals.filter((job) => stage.jobs.size(job) > 1);
    const waiting = from ? [from, ...this.#differing.values()].flatMap(waitingJobs) : [];
    const firmJobs = [...waiting, ...tied.filter((job) => this.#isFirm(job))];
    const firmTies = [...this.#draws, ...firmJobs.map((job) => this.#poolsOf(job))];
    const isPlayed = (row: number): boolean => played.has(grouped.poolAt[row] as number) || grouped.poolAt[row] === -1;
    const isCut = (job: number): boolean => !this.#rowsOf(job).every(isPlayed);
    const narrowed = { ...stage, jobs: stage.jobs.keeping(isPlayed) };

    for (let tries = 1; ; tries++) {
      takeIn(played, tries > MOST_TRIES ? [this.group.pools] : firmTies);
      const pools = this.group.pools.filter((pool) => played.has(pool));
      const jobs = arrivals.filter((job) =>
        narrowed.jobs.severalRows(job)
          ? narrowed.jobs.size(job) > 0 && !(isCut(job) && this.#isDeniedElsewhere(job, narrowed))
          : isPlayed(job),
      );
      const next = this.group.arrivals[to.arrived] as number;
      const replay = this.#start(narrowed, from, { pools, arrivals: Uint32Array.from([...jobs, next]) });
      replay.playUntil(jobs.length);
      const changed = jobs.filter((job) => stage.jobs.size(job) > 1 && isCut(job) && !this.#hasSameFate(job));
      for (const job of changed) for (const pool of this.#poolsOf(job)) played.add(pool);
      if (changed.length > 0) continue;

      const checkpoint = takeCheckpoint(replay, jobs.length);
      if (checkpoint === undefined) return false;
      this.#differing = splitCheckpoint(checkpoint, pools, grouped, stage.jobs);
      for (const [pool, part] of this.#differing) {
        if (!isSameState(part, this.#partsOf(to).get(pool) as Checkpoint)) continue;
        this.#differing.delete(pool);
        for (const job of waitingJobs(part)) stage.recorder.asEarlier(job, earlier.results);
      }
      return true;
    }
  }

  #start(stage: Stage, from: Checkpoint | undefined, group: PoolGroup): GroupReplay {
    const parts = from && new Map([...this.#partsOf(from), ...this.#differing]);
    return new GroupReplay(stage, group, parts && joinCheckpoints(parts, group.pools, this.grouped));
  }

  #partsOf(saved: Checkpoint): PoolCheckpoints {
    const parts = savedParts.get(saved) ?? splitCheckpoint(saved, this.group.pools, this.grouped, this.stage.jobs);
    savedParts.set(saved, parts);
    return parts;
  }

  #poolsToPlay(from: Checkpoint | undefined, arrivals: Uint32Array): Set<number> {
    const isReached = (job: number): boolean => this.#reachedJobs.has(job);
    const reached = [...(from ? waitingJobs(from) : []).filter(isReached), ...arrivals.filter(isReached)];
    return new Set([...this.#differing.keys(), ...reached.flatMap((job) => this.#poolsOf(job))]);
  }

  #rowsOf(job: number): readonly number[] {
    return this.stage.jobs.severalRows(job) ?? [job];
  }

  #poolsOf(job: number): number[] {
    return this.#rowsOf(job).flatMap(
      (row) => (this.grouped.poolAt[row] === -1 ? [] : this.grouped.poolAt[row]) as number,
    );
  }

  /** Whether, going by the earlier replay, the job's requests cannot be decided apart. */
  #isFirm(job: number): boolean {
    const { results } = this.earlier;
    if (results.waitedFor[job] !== -1 || this.#poolsOf(job).some((pool) => this.#entangling.has(pool))) return true;
    if (isAdmitted(results, job)) return false;
    // All that a denied job leaves behind is its part in the rate of requests.
    return results.outcome[job] !== OUTCOME_CODES.PolicyDenied || this.#readsRate || this.stage.jobs.size(job) > 2;
  }

  get #readsRate(): boolean {
    const { compiled, reservationsByPool } = this.stage.setup.policy;
    this.#isRateRead ??= [...compiled, ...[...reservationsByPool.values()].flat()].some(({ form }) =>
      leavesIn(form).some(({ compare }) => compare.fact === "poolAdmitsPerSecond"),
    );
    return this.#isRateRead;
  }

  #isDeniedElsewhere(job: number, { jobs, table, setup }: Stage): boolean {
    const mayBeDenied = (row: number): boolean =>
      setup.policy.rulesFor(new RowRequest(table, row)).some(({ deny }) => deny !== undefined);
    return !isAdmitted(this.earlier.results, job) && !jobs.severalRows(job)?.some(mayBeDenied);
  }

  #hasSameFate(job: number): boolean {
    const [earlier, { results }] = [this.earlier.results, this.stage.recorder];
    return this.#rowsOf(job).every(
      (row) =>
        results.waitedFor[row] === -1 &&
        results.outcome[row] === earlier.outcome[row] &&
        (isAdmitted(results, row) || results.detail[row] === earlier.detail[row]),
    );
  }
}

/** Adds the pools that are tied to any in the set, however distantly. */
function takeIn(pools: Set<number>, ties: readonly (readonly number[])[]): void {
  for (let known = 0; known < pools.size; ) {
    known = pools.size;
    for (const tie of ties) if (tie.some((pool) => pools.has(pool))) for (const pool of tie) pools.add(pool);
  }
}
