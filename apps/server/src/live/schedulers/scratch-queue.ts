import {
  type Job,
  type JobReading,
  JobState,
  jobRecord,
  PoolMap,
  type PoolName,
  type SeatRequest,
} from "@usher/engine";
import { paced } from "../../http/pace.ts";
import type { Moment } from "../state/commit-group.ts";
import type { PoolState } from "../state/pool-state.ts";
import type { PendingJob, Scheduler } from "./roster.ts";

const ENDLESS_SEATS = 1e12;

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
}

/** A pool that has left the inventory is no longer Usher's to manage. */
export function managedRequests({ state }: Moment, requests: SeatRequest[]): SeatRequest[] {
  return requests.filter((request) => state.knownPool(request) !== undefined);
}

const candidateId = ({ scheduler, pending }: Candidate): string => `${scheduler}/${pending.id}`;

/** Leaves out the jobs that Usher itself knows by now. */
export async function findCandidates(moment: Moment, schedulers: readonly Scheduler[]): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { name, listing } of schedulers) {
    const known = moment.state.jobs.inScheduler(name);
    for await (const pending of paced(listing.byId.values())) {
      const requests = known.has(pending.id) ? [] : managedRequests(moment, pending.requests);
      if (requests.length > 0) candidates.push({ scheduler: name, pending, requests });
    }
  }
  return candidates;
}

/** A copy of the pools concerned, with the candidates in its queue beside Usher's own. A pool has endless seats unless it `canFill`. */
export async function scratchQueue(
  { state, reading }: Moment,
  candidates: readonly Candidate[],
  canFill: (pool: PoolName) => boolean = () => true,
): Promise<ScratchQueue> {
  const pools = new PoolMap<PoolState>();
  const include = (name: PoolName): void => pools.set(name, pools.get(name) ?? state.pool(name));
  for (const { requests } of candidates) requests.forEach(include);
  const queued = state.engine.queue.jobs().filter(({ spec }) => spec.requests.some((request) => pools.get(request)));
  for (const { spec } of queued) spec.requests.forEach(include);

  const scratch = new JobState();
  const holders = new Set<Job>();
  for (const { name, ledger, inventory, admissions } of pools.values()) {
    const servers = canFill(name)
      ? ledger.stock
      : ledger.stock.map((server) => ({ ...server, consumed: -ENDLESS_SEATS }));
    scratch.restock(name, inventory && servers, ledger.view);
    scratch.pool(name).ledger.recall(ledger.memory());
    for (const { owner } of admissions) holders.add(owner.job);
  }
  const records = [...holders, ...queued].map(jobRecord);

  scratch.queue.adopt(reading.policy);
  for await (const record of paced(records)) scratch.restore(record);
  const jobs = new Map<Job, Candidate>();
  for await (const candidate of paced(candidates)) {
    const { requests, pending } = candidate;
    const { priority = 0, since: askedAt, timeLimitMs } = pending;
    const spec = { id: candidateId(candidate), requests, waits: true, priority, askedAt, timeLimitMs };
    jobs.set(scratch.restore({ spec, grants: [] }), candidate);
  }
  return { reading: { ...reading, state: scratch }, jobs };
}
