import type { HookSettings } from "../hook-settings.ts";
import { runSchedulerCommand, trySchedulerCommand } from "../host.ts";
import type { Owner } from "../seats.ts";

/** The longest text that `bpost -d` takes. */
const MAX_POST_LENGTH = 511;

export const OWNER_FIELDS = "user from_host queue proj_name";

export type LsfJob = Partial<Record<string, string>>;

export function listJobs(settings: HookSettings, fields: string, ...filters: string[]): LsfJob[] {
  const { RECORDS } = JSON.parse(runSchedulerCommand(settings, "bjobs", "-json", "-o", fields, ...filters));
  if (!Array.isArray(RECORDS)) throw new Error("bjobs -json gave no RECORDS.");
  return RECORDS;
}

export function jobName(id = "", index = ""): string {
  const name = Number(index) > 0 ? `${id}[${index}]` : id;
  if (!/^\d+(\[\d+\])?$/.test(name)) throw new Error(`"${name}" is not an LSF job id.`);
  return name;
}

export function isPending({ STAT }: LsfJob): boolean {
  return STAT === "PEND" || STAT === "PSUSP";
}

export function jobOwner({ USER = "", FROM_HOST = "", QUEUE = "", PROJ_NAME = "" }: LsfJob): Owner {
  return { user: USER, clientHost: FROM_HOST, queue: QUEUE, project: PROJ_NAME };
}

/** The job's owner reads it with `bread`. */
export function postReason(settings: HookSettings, id: string, reason: string): void {
  trySchedulerCommand(settings, "bpost", "-d", `Usher: ${reason}`.slice(0, MAX_POST_LENGTH), id);
}
