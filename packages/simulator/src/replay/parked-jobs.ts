import { isLargerThanCap, type JobSpec, type Policy } from "@usher/engine";
import { isOutside, type RequestTable } from "../request-table.ts";
import { isAdmitted } from "../result-table.ts";
import type { Stage } from "./stage.ts";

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

/** Among arrivals whose results stand in the stage's recorder. One that was admitted is parked only if a change reaches it. */
export function parkedAmong(
  { table, jobs, setup, recorder: { results } }: Stage,
  arrivals: Uint32Array,
  reachedJobs: ReadonlySet<number>,
): JobSpec[] {
  const parked: JobSpec[] = [];
  for (let at = 0; setup.policy.hasLimits && at < arrivals.length; at++) {
    const job = arrivals[at] as number;
    if (results.waitedFor[job] === -1 || isOutside(table, job)) continue;
    if (isAdmitted(results, job) && !reachedJobs.has(job)) continue;
    const spec = jobs.spec(job, setup.start, true);
    if (isParked(table, setup.policy, spec)) parked.push(spec);
  }
  return parked;
}
