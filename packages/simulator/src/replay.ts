import type { Trace } from "@usher/engine";
import { copyRows, type GroupRows, pasteRows } from "./group-rows.ts";
import type { Checkpoint } from "./replay/checkpoint.ts";
import { GroupReplay } from "./replay/group-replay.ts";
import { type GroupedPools, groupPools, type PoolGroup } from "./replay/pool-groups.ts";
import { type IdleSeats, type IdleSoFar, idleThrough } from "./replay/queue-watch.ts";
import { isComparable, type Reach, reachOf } from "./replay/reach.ts";
import { Recorder } from "./replay/recorder.ts";
import { playAround, playTakingCheckpoints } from "./replay/resume.ts";
import { matchedTo } from "./replay/row-request.ts";
import type { Stage } from "./replay/stage.ts";
import { Stories, type Story } from "./replay/stories.ts";
import { jobsOf } from "./replay/table-jobs.ts";
import { TiedPools } from "./replay/tied-pools.ts";
import type { RequestTable } from "./request-table.ts";
import type { ResultTable } from "./result-table.ts";
import type { Setup } from "./setup.ts";
import { joinTallies, type Tallied } from "./tally.ts";
import type { UsageLog } from "./usage-series.ts";

export { pickRows } from "./picked-rows.ts";
export { type GroupedPools, groupPools, type PoolGroup } from "./replay/pool-groups.ts";
export type { IdleSeats } from "./replay/queue-watch.ts";
export type { Story, StoryStep } from "./replay/stories.ts";

export interface ReplayOptions {
  /** The rows to explain. */
  explain?: (row: number) => boolean;
  /** Keep each server's seats and each pool's queue over time, and find the seats that stood idle. */
  keepUsage?: boolean;
  /** False spares counting each rule's matches, where nobody will read them. */
  countHits?: boolean;
  /** Keep checkpoints, from which `replayChange` can start. */
  keepCheckpoints?: boolean;
  /** A replay of the same table. The groups of pools that the changes since then cannot reach are taken from it. */
  since?: Replayed;
  /** Called every so often with the share of jobs that have been admitted or refused. It may throw to stop the replay. */
  onProgress?: (share: number) => void;
  /** The same, with the results so far. A row that is still open looks admitted without a wait. */
  onResults?: (soFar: ResultTable, share: number) => void;
  /** Play only this row's group of pools, until its job has ended or been refused. Other results are then incomplete. */
  untilRow?: number;
}

/** What one group of pools did, as plain data. */
interface GroupRun {
  endMs: number;
  tally: Tallied;
  /** Of the tally's servers, among those of the inventory. */
  serverPositions: readonly number[];
  queues: UsageLog[] | undefined;
  idle: IdleSoFar[];
  checkpoints: readonly Checkpoint[];
}

/** A group that one thread has played for another. */
export interface PlayedGroup {
  number: number;
  run: GroupRun;
  rows: GroupRows;
}

export interface ReplayResults {
  results: ResultTable;
  /** The time of the last arrival, start, release or giving up. */
  endMs: number;
}

export interface Replayed extends ReplayResults {
  traces: Map<number, Trace>;
  stories: Map<number, Story>;
  /** By row: how often a throttle deferred it since it was last admitted. */
  deferrals: Uint16Array;
  tally: Tallied;
  /** With `keepUsage`: jobs waiting, by pool in inventory order. */
  queues: UsageLog[] | undefined;
  /** With `keepUsage`. */
  idle: IdleSeats[] | undefined;
  /** For later replays to start from. */
  basis: { setup: Setup; grouped: GroupedPools; runs: readonly GroupRun[] };
}

function jobsIn(groups: readonly PoolGroup[]): number {
  return groups.reduce((sum, { arrivals }) => sum + arrivals.length, 0);
}

/** `total` is the number of jobs that will be played. */
function setStage(
  table: RequestTable,
  setup: Setup,
  grouped: GroupedPools,
  options: ReplayOptions,
  total: number,
): Stage {
  const jobs = jobsOf(table);
  const { since, explain, onProgress, onResults } = options;
  const recorder = new Recorder(table.count, jobs, setup.pools, setup.waiting ?? false, since?.results);
  let settled = 0;
  return {
    table,
    jobs,
    setup: { ...setup, policy: matchedTo(table, setup.policy) },
    recorder,
    stories: explain && new Stories(jobs, explain),
    keepUsage: options.keepUsage ?? false,
    countHits: options.countHits ?? true,
    spanMs: setup.events.reduce((latest, { atMs }) => Math.max(latest, atMs), grouped.spanMs),
    steps: new Uint8Array(table.count),
    stepTimes: new Float64Array(table.count),
    deferrals: since?.deferrals.slice() ?? new Uint16Array(table.count),
    advance(more) {
      settled += more;
      if (more <= 0 && settled >= total) return;
      const share = Math.max(0, settled) / total;
      onProgress?.(share);
      onResults?.(recorder.results, share);
    },
  };
}

function canStartFrom({ basis }: Replayed, setup: Setup, grouped: GroupedPools): boolean {
  return basis.grouped === grouped && isComparable(basis.setup, setup);
}

function playGroup(stage: Stage, group: PoolGroup, { keepCheckpoints, untilRow }: ReplayOptions): GroupRun {
  const replay = new GroupReplay(stage, group);
  const checkpoints =
    keepCheckpoints && stage.setup.policy.spendingFacts.size === 0 ? playTakingCheckpoints(replay, group) : [];
  replay.finish(untilRow === undefined ? undefined : stage.jobs.jobAt(untilRow));
  const { endMs, watch, servers, tally } = replay;
  return {
    endMs,
    tally: tally.finish(),
    serverPositions: servers.positions,
    queues: watch?.lengths.map((log) => log.finish()),
    idle: watch?.idleSoFar() ?? [],
    checkpoints,
  };
}

function latestOf(times: readonly number[]): number {
  return times.reduce((latest, time) => Math.max(latest, time), 0);
}

/** A replay, one group of pools at a time. They may be played in any order, and by any thread that has the same input. */
export class Replaying {
  /** Those that `since` does not settle, the largest first. */
  readonly groupsToPlay: readonly number[];
  readonly jobsToPlay: number;
  readonly #grouped: GroupedPools;
  readonly #runs: (GroupRun | undefined)[];
  readonly #taken: PlayedGroup[] = [];
  readonly #options: ReplayOptions;
  #staged: Stage | undefined;

  constructor(
    private readonly table: RequestTable,
    private readonly setup: Setup,
    options: ReplayOptions = {},
  ) {
    const { keepUsage = false, explain } = options;
    const grouped = groupPools(table, setup.pools, setup.policy);
    let { since } = options;
    if (since && (explain || !canStartFrom(since, setup, grouped) || keepUsage !== (since.queues !== undefined)))
      since = undefined;
    const reach = since && reachOf(table, grouped, since.basis.setup, setup);
    this.#grouped = grouped;
    this.#options = { ...options, since };
    this.#runs = grouped.groups.map((_, number) => (reach?.[number] ? undefined : since?.basis.runs[number]));
    this.groupsToPlay = [...this.#runs.keys()]
      .filter((number) => this.#runs[number] === undefined)
      .sort((a, b) => this.#group(b).arrivals.length - this.#group(a).arrivals.length);
    this.jobsToPlay = jobsIn(this.groupsToPlay.map((number) => this.#group(number)));
  }

  play(number: number): void {
    const { untilRow } = this.#options;
    const group = this.#group(number);
    this.#runs[number] =
      untilRow !== undefined && this.#grouped.groupAt[untilRow] !== number
        ? playGroup(this.#stage, { ...group, arrivals: new Uint32Array() }, {})
        : playGroup(this.#stage, group, this.#options);
  }

  playForAnother(number: number): PlayedGroup {
    const group = this.#group(number);
    return { number, run: playGroup(this.#stage, group, this.#options), rows: copyRows(this.#stage, group) };
  }

  take(played: PlayedGroup): void {
    this.#runs[played.number] = played.run;
    this.#taken.push(played);
    this.#stage.advance(this.#group(played.number).arrivals.length);
  }

  /** Plays the groups that are left. */
  finish(): Replayed {
    for (const [number, run] of this.#runs.entries()) if (run === undefined) this.play(number);
    const [stage, grouped, runs] = [this.#stage, this.#grouped, this.#runs as GroupRun[]];
    for (const { number, rows } of this.#taken.splice(0)) pasteRows(stage, this.#group(number), rows);
    const { keepUsage } = stage;
    const endMs = latestOf(runs.map((run) => run.endMs));
    const queues: UsageLog[] = [];
    for (const [number, run] of runs.entries())
      for (const [place, log] of run.queues?.entries() ?? []) queues[this.#group(number).pools[place] as number] = log;
    const idle = runs.flatMap((run) => idleThrough(run.idle, endMs)).sort((a, b) => b.seatMs - a.seatMs);
    const { traces = new Map(), byRow: stories = new Map() } = stage.stories ?? {};
    return {
      results: stage.recorder.results,
      endMs,
      traces,
      stories,
      deferrals: stage.deferrals,
      tally: joinTallies(runs, keepUsage),
      queues: keepUsage ? queues : undefined,
      idle: keepUsage ? idle : undefined,
      basis: { setup: this.setup, grouped, runs },
    };
  }

  /** Set only once a group is played, since matching a large table takes a while. */
  get #stage(): Stage {
    this.#staged ??= setStage(this.table, this.setup, this.#grouped, this.#options, this.jobsToPlay);
    return this.#staged;
  }

  #group(number: number): PoolGroup {
    return this.#grouped.groups[number] as PoolGroup;
  }
}

/** Plays the requests against the pools in virtual time. The same input always gives the same output. */
export function replay(table: RequestTable, setup: Setup, options: ReplayOptions = {}): Replayed {
  return new Replaying(table, setup, options).finish();
}

/**
 * The results that `replay` would give, for a setup that differs from that of an earlier replay of the same table.
 * It plays only what the difference reaches, and the least of that if the earlier one kept checkpoints.
 */
export function replayChange(
  table: RequestTable,
  setup: Setup,
  since: Replayed,
  { onProgress }: Pick<ReplayOptions, "onProgress"> = {},
): ReplayResults {
  const grouped = groupPools(table, setup.pools, setup.policy);
  if (!canStartFrom(since, setup, grouped)) return replay(table, setup, { onProgress, countHits: false });
  const reach = reachOf(table, grouped, since.basis.setup, setup);
  if (reach.every((each) => each === undefined)) return since;
  const stage = setStage(table, setup, grouped, { onProgress, since, countHits: false }, jobsIn(grouped.groups));
  const ends = since.basis.runs.map((run, number) => {
    const [group, reached]: [PoolGroup, Reach | undefined] = [grouped.groups[number] as PoolGroup, reach[number]];
    if (reached === undefined) return run.endMs;
    // A checkpoint does not hold the month's spending.
    if (reached === "everywhere" || setup.policy.spendingFacts.size > 0) return playGroup(stage, group, {}).endMs;
    const earlier = { ...run, results: since.results };
    const tied = group.pools.length > 1 ? new TiedPools(stage, grouped, group, reached, earlier) : undefined;
    return tied?.isWorthIt ? tied.play() : playAround(stage, group, reached, earlier);
  });
  return { results: stage.recorder.results, endMs: latestOf(ends) };
}
