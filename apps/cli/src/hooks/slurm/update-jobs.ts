import { groupBy } from "@usher/engine";
import type { HookSettings } from "../hook-settings.ts";
import { trySchedulerCommand } from "../host.ts";
import { withPlainTimes } from "./commands.ts";

/** Keeps one argument, and one command's time, within bounds. */
const JOBS_PER_COMMAND = 1000;

/** `changes` are settings for `scontrol update`. */
export type JobUpdate = { id: string; changes: string[] };

/** Jobs that change alike share a command. False if any failed, as it does for a job that has started meanwhile. */
export function updateJobs(settings: HookSettings, updates: JobUpdate[]): boolean {
  let succeeded = true;
  for (const [changes, alike] of groupBy(updates, ({ changes }) => changes.join("\0"))) {
    const ids = alike.map(({ id }) => id);
    for (let first = 0; first < ids.length; first += JOBS_PER_COMMAND) {
      const list = jobList(ids.slice(first, first + JOBS_PER_COMMAND));
      const args = ["update", `JobId=${list}`, ...changes.split("\0")];
      if (!trySchedulerCommand(withPlainTimes(settings), "scontrol", ...args)) succeeded = false;
    }
  }
  return succeeded;
}

/** An array's tasks go together, as `7_[1,2]`, which the controller takes in one call. */
function jobList(ids: string[]): string {
  const byJob = groupBy(ids, (id) => id.replace(/_.*/, ""));
  return Array.from(byJob, ([job, parts]) =>
    parts[0] === job ? job : `${job}_[${parts.map((id) => id.slice(job.length + 1)).join(",")}]`,
  ).join(",");
}
