import { PoolMap, type SeatRequest } from "@usher/engine";
import { sql } from "kysely";
import type { Database } from "../../store/store.ts";
import { readEntries } from "../journal/read-entries.ts";
import { MAX_KEPT_ANSWERS } from "../journal/trim.ts";
import type { Decided } from "../state/events.ts";

/** For a pool in which no job has been seen to finish. */
const USUAL_DURATION_MS = 3_600_000;

export interface RecordedRequest extends SeatRequest {
  atMs: number;
  queueMs: number;
  /** Absent while the seats are still held. */
  durationMs?: number;
}

/** A workload for the simulator. */
export interface RecordedTraffic {
  /** ISO 8601. */
  start: string;
  requests: RecordedRequest[];
  /** How many requests never ran, and were given their pool's median duration. */
  estimatedDurations: number;
}

interface Run {
  request: RecordedRequest;
  demand: string | undefined;
  admittedAt: number;
  askedAt?: number;
  startedAt?: number;
}

/** A job that was turned away asks again and again, and is still one demand. */
function demandOf({ job, request }: Decided): string | undefined {
  return job && JSON.stringify([job.scheduler, job.id, request.vendor, request.feature]);
}

function estimateDurations(requests: RecordedRequest[], neverRan: Set<RecordedRequest>): void {
  const durations = new PoolMap<number[]>();
  for (const request of requests) {
    const ofPool = durations.get(request) ?? [];
    if (request.durationMs !== undefined) ofPool.push(request.durationMs);
    durations.set(request, ofPool);
  }
  const sorted = new Map(Array.from(durations.values(), (ofPool) => [ofPool, Float64Array.from(ofPool).sort()]));
  for (const request of neverRan) {
    const ofPool = sorted.get(durations.get(request) as number[]) as Float64Array;
    request.durationMs = ofPool[ofPool.length >> 1] ?? USUAL_DURATION_MS;
  }
}

/** The requests made in `[from, to)`, each with what became of it, however much later. */
export async function recordedTraffic(db: Database, from: number, to: number): Promise<RecordedTraffic> {
  const requests: RecordedRequest[] = [];
  const runs = new Map<string, Run>();
  const neverRan = new Set<RecordedRequest>();
  const waitingJobs = new Map<string, RecordedRequest>();

  function onDecided(event: Decided, at: number): void {
    const demand = demandOf(event);
    let request = demand === undefined ? undefined : waitingJobs.get(demand);
    if (request === undefined) {
      if (at >= to || requests.length === MAX_KEPT_ANSWERS) return;
      request = { ...event.request, atMs: at - from, queueMs: 0 };
      requests.push(request);
    }
    if (event.admission === undefined) {
      onTurnedAway(request, demand);
      return;
    }
    neverRan.delete(request);
    if (demand !== undefined) waitingJobs.delete(demand);
    runs.set(event.admission.id, { request, demand, admittedAt: at });
  }

  function onTurnedAway(request: RecordedRequest, demand: string | undefined): void {
    neverRan.add(request);
    if (demand !== undefined) waitingJobs.set(demand, request);
  }

  for await (const { at, events } of readEntries(db, {
    direction: "asc",
    where: [sql<boolean>`at >= ${Math.ceil(from)}`],
  })) {
    if (at >= to && runs.size === 0 && waitingJobs.size === 0) break;
    for (const event of events) {
      if (event.type === "decided") onDecided(event, at);
      const run = "id" in event ? runs.get(event.id) : undefined;
      if (run === undefined) continue;
      if (event.type === "started" || event.type === "stalled") {
        run.askedAt ??= event.type === "started" ? event.askedAt : at;
        run.request.queueMs = Math.max(0, run.askedAt - run.admittedAt);
        if (event.type === "started") run.startedAt = at;
      } else if (event.type === "released") {
        runs.delete(event.id);
        if (run.startedAt !== undefined) run.request.durationMs = Math.max(1, at - run.startedAt);
        else if (run.askedAt !== undefined) onTurnedAway(run.request, run.demand);
        // It held its seats without ever asking to start, which the simulator can only show as a job that queues.
        else Object.assign(run.request, { queueMs: Math.max(0, at - run.admittedAt - 1), durationMs: 1 });
      }
    }
  }
  estimateDurations(requests, neverRan);
  return { start: new Date(from).toISOString(), requests, estimatedDurations: neverRan.size };
}
