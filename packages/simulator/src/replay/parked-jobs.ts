import { isLargerThanCap, type JobSpec, type Policy } from "@usher/engine";
import { isOutside, type RequestTable } from "../request-table.ts";
import type { Setup } from "../setup.ts";
import type { Recorder } from "./recorder.ts";
import type { TableJobs } from "./table-jobs.ts";

/**
 * A job that is larger than a cap and never gives up waits to the end, and changes nothing for any other.
 * So checkpoints leave it out, and a replay that starts from one takes it in only to turn it away.
 */
export function isParked(table: RequestTable, policy: Policy, { id, requests }: JobSpec): boolean {
  return (
    table.giveUpMs[id as number] === Infinity &&
    requests.some((request) => isLargerThanCap(policy.rulesFor(request), request.seats))
  );
}

/** Among arrivals whose results stand in the stage's recorder. */
export function parkedAmong(
  { table, jobs, setup, recorder }: { table: RequestTable; jobs: TableJobs; setup: Setup; recorder: Recorder },
  arrivals: Iterable<number>,
): JobSpec[] {
  const parked: JobSpec[] = [];
  for (const job of setup.policy.hasLimits ? arrivals : []) {
    if (recorder.results.waitedFor[job] === -1 || isOutside(table, job)) continue;
    const spec = jobs.spec(job, setup.start, true);
    if (isParked(table, setup.policy, spec)) parked.push(spec);
  }
  return parked;
}
