import type { Grant } from "../ledger/grant.ts";
import type { PoolLedger } from "../ledger/pool-ledger.ts";
import { addressOf, type CountedServer, isSamePool, poolLabel } from "../model/pool.ts";
import type { Job } from "./job.ts";
import type { JobState } from "./job-state.ts";

function must(holds: boolean, invariant: string): void {
  if (!holds) throw new Error(`Broken invariant: ${invariant}`);
}

const seatsOf = (grants: readonly Grant[]): number => grants.reduce((sum, { request }) => sum + request.seats, 0);

function checkLedger(state: JobState, ledger: PoolLedger): void {
  for (const [index, server] of ledger.servers.entries()) {
    const here = ledger.grants.filter(({ serverIndex }) => serverIndex === index);
    const started = seatsOf(here.filter((grant) => grant.started));
    const { consumed, reserved } = ledger.stock[index] as CountedServer;
    must(
      server.consumed === consumed + started && server.reserved === reserved + seatsOf(here) - started,
      `${addressOf(server)} counts the seats of ${poolLabel(ledger)} that are held there`,
    );
  }
  for (const [index, grant] of ledger.grants.entries()) {
    const job = grant.job as Job | undefined;
    must(grant.index === index, "a grant knows its place in its ledger");
    must(
      job === undefined
        ? grant.outsideSince !== undefined
        : state.jobs.get(job.spec.id) === job && job.grants.includes(grant.drawnFor ?? grant),
      "a grant is an outside checkout, or belongs to a job that has not ended",
    );
  }
  const limited = ledger.grants.filter(({ endsBy }) => endsBy !== undefined);
  must(ledger.endings.size === limited.length, "only held seats are expected back");
}

/** Throws if the state contradicts itself. It reads everything, so it is for tests. */
export function checkInvariants(state: JobState): void {
  const queued = new Set(state.queue.jobs());
  must(queued.size === state.queue.size, "the queue counts its jobs");
  for (const job of queued) must(state.jobs.get(job.spec.id) === job, "a job that has ended is not in the queue");
  for (const [id, job] of state.jobs) {
    must(job.holdsSeats !== queued.has(job), `job ${id} either waits or holds seats`);
    for (const grant of job.grants) {
      if (grant === undefined) continue;
      must(state.pool(grant.request).ledger.grants[grant.index] === grant, `job ${id}'s seats are in their ledger`);
    }
  }
  for (const { ledger, jobsWaiting } of state.pools.values()) {
    const waiting = [...queued].filter(({ spec }) =>
      spec.requests
        .flatMap((request) => [request, ...state.pool(request).ledger.drawnBy(request)])
        .some((request) => isSamePool(request, ledger)),
    );
    must(jobsWaiting === waiting.length, `${poolLabel(ledger)} counts the jobs that wait for it`);
    checkLedger(state, ledger);
  }
}
