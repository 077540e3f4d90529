import { copyPools, type Job, type JobReading, type PoolName, type PoolState, type SeatRequest } from "@usher/engine";
import { paced, runPaced } from "../../http/pace.ts";
import type { LiveView } from "../state/commit-group.ts";
import type { PendingJob, Scheduler } from "./agent-reports.ts";

const ENDLESS_SEATS = 1e12;
/** A job that waits for another takes no seat from one that is ready. */
const DEPENDENT_PRIORITY = Number.MIN_SAFE_INTEGER;

/** A job that waits in a scheduler, with those of its requests that are Usher's to decide. */
export interface Candidate {
  scheduler: string;
  pending: PendingJob;
  requests: SeatRequest[];
}

export interface ScratchQueue {
  reading: JobReading;
  /** The candidates, as its jobs. */
  jobs: Map<Job, Candidate>;
  /** Each scheduler's jobs, in order. */
  byScheduler: Map<string, Job[]>;
}

/** A pool that has left the inventory is no longer Usher's to manage. */
export function managedRequests({ state }: LiveView, requests: SeatRequest[]): SeatRequest[] {
  return requests.filter((request) => state.knownPool(request) !== undefined);
}

const candidateId = ({ scheduler, pending }: Candidate): string => `${scheduler}/${pending.id}`;

/** In the queue's order. Leaves out the jobs that Usher itself knows by now. */
export async function findCandidates(view: LiveView, schedulers: readonly Scheduler[]): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { name, listing } of schedulers) {
    const known = view.state.names.inScheduler(name);
    for await (const pending of paced(listing.byId.values())) {
      const requests = known.has(pending.id) ? [] : managedRequests(view, pending.requests);
      if (requests.length > 0) candidates.push({ scheduler: name, pending, requests });
    }
  }
  return candidates.sort(
    ({ pending: a }, { pending: b }) => (b.priority ?? 0) - (a.priority ?? 0) || a.since - b.since,
  );
}

/** A copy of the pools concerned, with Usher's own queue and no candidate in it yet. A pool has endless seats unless it `canFill`. */
export async function scratchQueue(
  { state, reading }: LiveView,
  candidates: readonly Candidate[],
  canFill: (pool: PoolName) => boolean = () => true,
): Promise<ScratchQueue> {
  const pools = new Set<PoolState>();
  for await (const { requests } of paced(candidates)) for (const request of requests) pools.add(state.pool(request));
  const scratch = await runPaced(
    copyPools(reading, pools, (ledger) =>
      canFill(ledger) ? ledger.stock : ledger.stock.map((server) => ({ ...server, consumed: -ENDLESS_SEATS })),
    ),
  );
  return { reading: { ...reading, state: scratch }, jobs: new Map(), byScheduler: new Map() };
}

export async function enqueue(
  { reading, jobs, byScheduler }: ScratchQueue,
  candidates: readonly Candidate[],
): Promise<void> {
  for await (const candidate of paced(candidates)) {
    const { scheduler, requests, pending } = candidate;
    const { stage, timeLimitMs } = pending;
    const [priority, askedAt] =
      stage === "dependent" ? [DEPENDENT_PRIORITY, reading.now] : [pending.priority ?? 0, pending.since];
    const spec = { id: candidateId(candidate), requests, waits: true, priority, askedAt, timeLimitMs };
    const job = reading.state.restore({ spec, grants: [] });
    jobs.set(job, candidate);
    if (byScheduler.get(scheduler)?.push(job) === undefined) byScheduler.set(scheduler, [job]);
  }
}
