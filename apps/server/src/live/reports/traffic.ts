import { PoolMap, refusalIn, type TimedRequest } from "@usher/engine";
import { sql } from "kysely";
import type { Database } from "../../store/store.ts";
import { readEntries } from "../journal/read-entries.ts";
import { MAX_KEPT_ANSWERS } from "../journal/trim.ts";
import { isAnswer, type LiveAnswer, type LiveEvent } from "../state/events.ts";

/** For a pool in which no job has been seen to finish. */
const USUAL_DURATION_MS = 3_600_000;
/** A job that waits in its scheduler is recorded only when it starts, so reading goes on this long after the period. */
const LONGEST_PENDING_MS = 8 * 86_400_000;

/** A workload for the simulator. A request has no `durationMs` while its seats are still held. */
export interface RecordedTraffic {
  /** ISO 8601. */
  start: string;
  requests: TimedRequest[];
  /** How many requests never ran, and were given their pool's median duration. */
  estimatedDurations: number;
}

/** One request's time with seats. */
interface Run {
  admittedAt: number;
  dispatchedAt?: number;
  startedAt?: number;
}

/** One wish for seats, however often it was turned away. */
interface Demand {
  /** Its scheduler's name for it or its key, with its pools. */
  name: string | undefined;
  askedAt: number;
  requests: TimedRequest[];
  /** By request, while it holds seats. */
  runs: (Run | undefined)[];
}

function demandName({ schedulerJob, key, job }: LiveAnswer): string | undefined {
  const name = schedulerJob ? [schedulerJob.scheduler, schedulerJob.id] : key;
  return name && JSON.stringify([name, job.requests.map(({ vendor, feature }) => [vendor, feature])]);
}

function estimateDurations(requests: TimedRequest[], neverRan: Set<TimedRequest>): void {
  const durations = new PoolMap<number[]>();
  for (const request of requests) {
    const inPool = durations.get(request) ?? [];
    if (request.durationMs !== undefined) inPool.push(request.durationMs);
    durations.set(request, inPool);
  }
  const sorted = new Map(Array.from(durations.values(), (inPool) => [inPool, Float64Array.from(inPool).sort()]));
  for (const request of neverRan) {
    const inPool = sorted.get(durations.get(request) as number[]) as Float64Array;
    request.durationMs = inPool[inPool.length >> 1] ?? USUAL_DURATION_MS;
  }
}

class TrafficReader {
  readonly requests: TimedRequest[] = [];
  readonly neverRan = new Set<TimedRequest>();
  /** By job id: those that wait or hold seats. */
  private readonly open = new Map<string | number, Demand>();
  /** By name: those that were turned away, and may ask again. */
  private readonly turnedAway = new Map<string, Demand>();

  constructor(
    private readonly from: number,
    private readonly to: number,
  ) {}

  get isSettled(): boolean {
    return this.open.size === 0 && this.turnedAway.size === 0;
  }

  read(event: LiveEvent, at: number): void {
    if (isAnswer(event)) this.onAnswer(event, at);
    const demand = "id" in event ? this.open.get(event.id) : undefined;
    if (demand === undefined) return;
    if (event.type === "called") this.onAdmitted(demand, at);
    else if (event.type === "requeued") demand.runs = [];
    else if (event.type === "left") {
      this.open.delete(event.id);
      this.onTurnedAway(demand, at - demand.askedAt);
    } else if (event.type === "started" || event.type === "stalled" || event.type === "released") {
      this.onRequestEvent(demand, event, at);
    }
  }

  private onAnswer(answer: LiveAnswer, at: number): void {
    const { id } = answer.job;
    const name = demandName(answer);
    // Part of a job that asks again for seats it has lost is no new wish.
    if (this.open.has(id)) return;
    const demand = (name === undefined ? undefined : this.turnedAway.get(name)) ?? this.begin(answer, name);
    if (demand === undefined) return;
    if (answer.type === "refused") {
      // One that a rule denied would have waited as long as any other.
      const isPatient = refusalIn(answer.verdicts)?.outcome !== "NoCapacity";
      this.onTurnedAway(demand, isPatient ? undefined : at - demand.askedAt);
      return;
    }
    if (name !== undefined) this.turnedAway.delete(name);
    this.open.set(id, demand);
    for (const request of demand.requests) request.giveUpMs = undefined;
    if (answer.type === "admitted") this.onAdmitted(demand, at);
  }

  private begin({ job }: LiveAnswer, name: string | undefined): Demand | undefined {
    const { id, priority, timeLimitMs } = job;
    if (job.askedAt >= this.to || this.requests.length + job.requests.length > MAX_KEPT_ANSWERS) return undefined;
    const askedAt = Math.max(job.askedAt, this.from);
    // Every field is there from the start, since a spread or a later addition makes each of a million objects slow.
    const requests = job.requests.map(
      ({ vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project }): TimedRequest => ({
        vendor,
        feature,
        user,
        clientHost,
        clientAddress,
        seats,
        groups,
        queue,
        project,
        atMs: askedAt - this.from,
        queueMs: 0,
        durationMs: undefined,
        job: job.requests.length > 1 ? String(id) : undefined,
        priority: priority || undefined,
        timeLimitMs,
        giveUpMs: undefined,
        recordedWaitMs: undefined,
      }),
    );
    for (const request of requests) {
      this.requests.push(request);
      this.neverRan.add(request);
    }
    return { name, askedAt, requests, runs: [] };
  }

  private onAdmitted(demand: Demand, at: number): void {
    demand.runs = demand.requests.map(() => ({ admittedAt: at }));
    for (const request of demand.requests) {
      request.recordedWaitMs = Math.max(0, at - demand.askedAt);
      this.neverRan.delete(request);
    }
  }

  private onTurnedAway(demand: Demand, giveUpMs: number | undefined): void {
    for (const request of demand.requests) {
      Object.assign(request, { giveUpMs: giveUpMs && Math.max(0, giveUpMs), recordedWaitMs: undefined });
      this.neverRan.add(request);
    }
    if (demand.name !== undefined) this.turnedAway.set(demand.name, demand);
  }

  private onRequestEvent(
    demand: Demand,
    event: Extract<LiveEvent, { type: "started" | "stalled" | "released" }>,
    at: number,
  ): void {
    const run = demand.runs[event.index];
    const request = demand.requests[event.index];
    if (run === undefined || request === undefined) return;
    if (event.type !== "released") {
      run.dispatchedAt ??= event.type === "started" ? event.askedAt : at;
      request.queueMs = Math.max(0, run.dispatchedAt - run.admittedAt);
      if (event.type === "started") run.startedAt = at;
      return;
    }
    demand.runs[event.index] = undefined;
    if (demand.runs.every((other) => other === undefined)) this.open.delete(event.id);
    if (run.startedAt !== undefined) request.durationMs = Math.max(1, at - run.startedAt);
    else if (run.dispatchedAt !== undefined || event.cause === "serverDown") this.onTurnedAway(demand, undefined);
    // It held its seats without ever asking to start, which the simulator can only show as a job that queues.
    else Object.assign(request, { queueMs: Math.max(0, at - run.admittedAt - 1), durationMs: 1 });
  }
}

/** The jobs that asked in `[from, to)`, each from when it first wanted its seats, with what became of it however much later. */
export async function recordedTraffic(db: Database, from: number, to: number): Promise<RecordedTraffic> {
  const reader = new TrafficReader(from, to);
  const where = [sql<boolean>`at >= ${Math.ceil(from)}`];
  for await (const { at, events } of readEntries(db, { direction: "asc", where })) {
    if (at >= to + LONGEST_PENDING_MS && reader.isSettled) break;
    for (const event of events) reader.read(event, at);
  }
  const { requests, neverRan } = reader;
  estimateDurations(requests, neverRan);
  return { start: new Date(from).toISOString(), requests, estimatedDurations: neverRan.size };
}
