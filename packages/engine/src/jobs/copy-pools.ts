import type { PoolLedger } from "../ledger/pool-ledger.ts";
import type { Server } from "../model/pool.ts";
import type { Job } from "./job.ts";
import { type JobReading, JobState, jobRecord } from "./job-state.ts";
import type { PoolState } from "./queue/pool-state.ts";

const JOBS_PER_STEP = 200;

/**
 * A state to try things on: these pools and those that share a waiting job with them or that they draw on, with their seats and their queues.
 * It reads the original in its first step, and yields between the later ones so that a server can go on answering.
 */
export function* copyPools(
  reading: JobReading,
  wanted: Iterable<PoolState>,
  stockOf: (ledger: PoolLedger) => readonly Server[] = ({ stock }) => stock,
): Generator<void, JobState> {
  const pools = new Set(wanted);
  for (const { linkedPools, ledger } of pools) {
    for (const other of linkedPools.keys()) pools.add(other);
    for (const { feature } of ledger.draws) pools.add(reading.state.pool({ vendor: ledger.vendor, feature }));
  }

  const { spending } = reading.state;
  const copy = new JobState([], reading.policy.spendingFacts.size > 0 ? spending?.copy() : undefined);
  const holders = new Set<Job>();
  const waiting: { job: Job }[][] = [];
  for (const { ledger, isListed, waiters } of pools) {
    copy.restock(ledger, isListed ? stockOf(ledger) : undefined, ledger.view, ledger.draws);
    const copied = copy.pool(ledger).ledger;
    copied.recall(ledger.memory());
    for (const [index, server] of copied.servers.entries()) server.healthy = ledger.servers[index]?.healthy ?? false;
    for (const grant of ledger.grants) {
      if (grant.job === undefined) copied.hold(grant.request, grant.toJSON());
      else holders.add(grant.job as Job);
    }
    waiting.push(waiters.toArray());
  }
  const records = [...holders].map(jobRecord);
  yield;
  const queued = new Set<Job>();
  for (const inPool of waiting) for (const { job } of inPool) queued.add(job);
  yield;
  for (const { spec } of [...queued].sort((a, b) => a.serial - b.serial)) records.push({ spec, grants: [] });

  copy.queue.advanceTo(reading);
  for (const [index, record] of records.entries()) {
    if (index % JOBS_PER_STEP === 0) yield;
    copy.restore(record);
  }
  return copy;
}
