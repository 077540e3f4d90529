import type { Alternatives } from "@usher/importers/lsf-requirement";
import { managedSeats, type Seats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import type { Owner } from "../seats.ts";
import { squeue } from "./commands.ts";

/** Slurm gives a job's licences back as soon as it is COMPLETING. */
export const RUNNING_STATES = "CONFIGURING,RUNNING,SUSPENDED,STOPPED,SIGNALING,RESIZING";

const FIELDS = [
  "JobID",
  "JobArrayID",
  "State",
  "Reason",
  "Licenses",
  "UserName",
  "AllocNodes",
  "Partition",
  "Account",
  "PriorityLong",
  "TimeLimit",
  "EligibleTime",
  "StartTime",
  "Dependency",
  "BatchFlag",
  "Requeue",
  "admin_comment",
] as const;

export type SlurmJob = Record<(typeof FIELDS)[number], string>;

/** One row for each task of an array. `JobArrayID` names a job for good: `7`, `7_2` in an array, `7+1` as a component. */
export function listJobs(settings: HookSettings, ...filters: string[]): SlurmJob[] {
  return squeue(settings, FIELDS, "--array", ...filters);
}

export function listIds(settings: HookSettings, states: string): Set<string> {
  return new Set(squeue(settings, ["JobArrayID"], "--array", "-t", states).map(({ JobArrayID }) => JobArrayID));
}

export function jobOwner(job: SlurmJob): Owner {
  // A pending job may name several partitions, and Slurm tries them in order.
  const [queue = ""] = job.Partition.split(",");
  return { user: job.UserName, clientHost: job.AllocNodes || "unknown", queue, project: job.Account };
}

/** From `[[days-]hours:]minutes:seconds`. Anything else, such as UNLIMITED, is no limit. */
export function timeLimitMs({ TimeLimit }: SlurmJob): number | undefined {
  const [, days = 0, hours = 0, minutes, seconds] = /^(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)$/.exec(TimeLimit) ?? [];
  return (((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 || undefined;
}

/** Slurm's `name[@server][:count]`, joined by `,` (all) or `|` (any). It also takes `;` for `,` and `*` or `=` for `:`. */
export function parseSlurmLicences(text: string): Alternatives {
  return text.split("|").map((list) =>
    list.split(/[,;]/).map((item) => {
      const [name = "", count = "1"] = item.trim().split(/[:*=]/);
      return { name, count: Number(count) };
    }),
  );
}

export function seatAlternatives(settings: HookSettings, licences = ""): Seats[][] {
  return parseSlurmLicences(licences).map((demands) => managedSeats(demands, settings.licences));
}
