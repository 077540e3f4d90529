import {
  addressOf,
  type CountedServer,
  type Grant,
  type GrantRecord,
  type JobContext,
  type LedgerMemory,
  nextMinute,
  type PoolState,
  type SeatRequest,
} from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import type { OutsideRequests } from "./outside-requests.ts";
import { isParked } from "./parked-jobs.ts";
import type { Recorder } from "./recorder.ts";
import { RowRequest } from "./row-request.ts";
import type { TableJobs } from "./table-jobs.ts";

/** All that a group's replay needs in order to go on from just before one of its arrivals. */
export interface Checkpoint {
  /** How many arrivals came before. */
  arrived: number;
  /** When the next one comes. */
  atMs: number;
  /** For each request that holds seats, a job's together: its row, its server's place in its pool, and its start. */
  running: number[];
  /** By row, for those that are charged to one. */
  reservations: Map<number, string> | undefined;
  /** By row, for those that draw on other pools. */
  drawn: Map<number, GrantRecord["drawn"]> | undefined;
  /** For each job and outside request that waits, in order of arrival: its row, and what put it in the queue. */
  waiting: number[];
  /** By pool number. */
  memories: LedgerMemory[];
}

/** The parts of a replay that a checkpoint is taken from, or put back into. */
export interface Checkpointed extends JobContext {
  readonly table: RequestTable;
  readonly jobs: TableJobs;
  readonly recorder: Recorder;
  readonly outside: OutsideRequests;
  readonly pools: readonly PoolState[];
  /** Epoch milliseconds. */
  readonly start: number;
}

/** Nothing while a job is between its admission and its start, or was amended: the next arrival will do. */
export function takeCheckpoint(replay: Checkpointed, arrived: number): Checkpoint | undefined {
  const { state, jobs, outside, now, table } = replay;
  const { startMs, waitedFor } = replay.recorder.results;
  const memories = replay.pools.map(({ ledger }) => ledger.memory(now));
  const checkpoint: Checkpoint = {
    arrived,
    atMs: now - replay.start,
    running: [],
    reservations: undefined,
    drawn: undefined,
    waiting: [],
    memories,
  };
  const addRunning = (row: number, grant: Grant): void => {
    const { serverIndex, chargedTo } = grant;
    if (grant.drawn.length > 0) checkpoint.drawn = (checkpoint.drawn ?? new Map()).set(row, grant.toJSON().drawn);
    checkpoint.running.push(row, serverIndex, startMs[row] as number);
    if (chargedTo !== undefined) checkpoint.reservations = (checkpoint.reservations ?? new Map()).set(row, chargedTo);
  };

  for (const { spec, grants, holdsSeats } of state.jobs.values()) {
    const job = spec.id as number;
    if (table.amendments?.has(job)) return undefined;
    if (!holdsSeats && !isParked(table, replay.policy, spec)) checkpoint.waiting.push(job, waitedFor[job] as number);
    for (let index = 0; index < grants.length; index++) {
      const grant = grants[index];
      if (grant?.started === false) return undefined;
      if (grant !== undefined) addRunning(jobs.row(job, index), grant);
    }
  }
  for (const [row, grant] of outside.held) addRunning(row, grant);
  for (const row of outside.waitingRows()) checkpoint.waiting.push(row, waitedFor[row] as number);
  return checkpoint;
}

export function waitingJobs({ waiting }: Checkpoint): number[] {
  return waiting.filter((_, at) => at % 2 === 0);
}

function areEqual(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}

/** Whether the same arrivals would be followed by the same results. */
export function isSameState(a: Checkpoint, b: Checkpoint): boolean {
  const rest = ({ memories, reservations, drawn }: Checkpoint): string =>
    JSON.stringify([memories, [...(reservations ?? [])], [...(drawn ?? [])]]);
  return areEqual(a.running, b.running) && areEqual(a.waiting, b.waiting) && rest(a) === rest(b);
}

/** Books the seats and fills the queues of a replay that has not begun. The caller puts their next steps on its agenda. */
export function restoreCheckpoint(
  replay: Checkpointed,
  { running, reservations, drawn, waiting, memories }: Checkpoint,
): void {
  const { state, jobs, outside, table, start, now } = replay;
  const waits = replay.recorder.results.waiting;
  state.queue.advanceTo(replay);
  for (const [number, { ledger }] of replay.pools.entries()) ledger.recall(memories[number] as LedgerMemory);

  for (let at = 0; at < running.length; at += 3) {
    const [row, serverIndex, startMs] = [running[at], running[at + 1], running[at + 2]] as [number, number, number];
    const id = jobs.jobAt(row);
    const job = table.outside[row] ? undefined : (state.job(id) ?? state.addJob(jobs.spec(id, start, waits)));
    const request = job ? (job.spec.requests[jobs.indexAt(row)] as SeatRequest) : new RowRequest(table, row);
    const { ledger } = state.pool(request);
    const timeLimitMs = job?.spec.timeLimitMs;
    const grant = state.hold(request, {
      drawn: drawn?.get(row),
      server: addressOf(ledger.servers[serverIndex] as CountedServer),
      reservationId: reservations?.get(row),
      started: true,
      endsBy: timeLimitMs === undefined ? undefined : start + startMs + timeLimitMs,
      outsideSince: job ? undefined : start + startMs,
    });
    if (job) job.setGrant(jobs.indexAt(row), grant);
    else outside.held.set(row, grant);
  }

  for (let at = 0; at < waiting.length; at += 2) {
    const row = waiting[at] as number;
    replay.recorder.waitsFor(row, waiting[at + 1] as number);
    if (table.outside[row]) outside.restoreWaiting(row);
    else
      for (const pool of state.queue.add(state.addJob(jobs.spec(row, start, true))).pools)
        state.queue.moveBy(pool, nextMinute(now));
  }
}
