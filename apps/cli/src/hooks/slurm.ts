import { managedSeats, parseSlurmLicences, type Seats } from "./demands.ts";
import type { HookSettings } from "./hook-settings.ts";
import { runSchedulerCommand, sleep } from "./host.ts";
import type { Hooks } from "./run-hook.ts";
import { checkSubmission, identify, type Job, reconcile, releaseSeats, takeSeats, type Verdict } from "./seats.ts";

const RETRY_IN_PLACE_MS = 5000;
/** srun gives up on nodes that stay unready for minutes, and leaves its allocation behind. The prolog ends it first. */
const INTERACTIVE_WAIT_MS = 180_000;
const MAX_NOTE_LENGTH = 500;
const ALLOCATED_STATES = "CONFIGURING,RUNNING,SUSPENDED,STOPPED,SIGNALING,RESIZING,STAGE_OUT,COMPLETING";

const { env } = process;

type JobRecord = { submitHost: string; isBatch: boolean; canRequeue: boolean; isStarting: boolean; comment: string };

export const slurmHooks: Hooks = {
  submit,
  prolog,
  epilog,
  reconcile(settings) {
    const ids = runSchedulerCommand(settings, "squeue", "--all", "-h", "-t", ALLOCATED_STATES, "-o", "%A");
    return reconcile(settings, schedulerName(settings), ids.split("\n").filter(Boolean));
  },
};

/** Run by job_submit.lua, which passes what it knows of the job in variables. */
function submit(settings: HookSettings): Promise<number> {
  const { USHER_USER: user = "", USHER_HOST: clientHost = "", USHER_PARTITION: queue = "" } = env;
  const owner = { user, clientHost, queue, project: env.USHER_ACCOUNT ?? "" };
  return checkSubmission(settings, owner, seatOptions(settings, env.USHER_LICENCES), queue.split(","));
}

/** PrologSlurmctld. Any status but 0 makes Slurm requeue a job that allows it, and cancel one that does not. */
async function prolog(settings: HookSettings): Promise<number> {
  const seats = allocatedSeats(settings);
  if (seats.length === 0) return 0;
  const user = env.SLURM_JOB_USER ?? "";
  const hosts = executionHosts(settings);
  let record = readJob(settings);
  const owner = { user, clientHost: record.submitHost, queue: env.SLURM_JOB_PARTITION ?? "", project: account() };
  const requester = identify(owner);
  const giveUpAt = record.isBatch ? Number.POSITIVE_INFINITY : Date.now() + INTERACTIVE_WAIT_MS;
  for (;;) {
    const verdict = await takeSeats(settings, currentJob(settings), seats, requester, hosts);
    runSchedulerCommand(
      settings,
      "scontrol",
      "update",
      `JobId=${jobName()}`,
      `AdminComment=${noted(record.comment, verdict)}`,
    );
    if (verdict.action === "start") return 0;
    if (verdict.action === "hold" && record.canRequeue) runSchedulerCommand(settings, "scontrol", "uhold", jobName());
    if (verdict.action === "hold" || record.canRequeue || Date.now() > giveUpAt) return 1;
    // Failing would cancel this job, so it waits here, on its nodes.
    await sleep(RETRY_IN_PLACE_MS);
    record = readJob(settings);
    if (!record.isStarting) return 1;
  }
}

/** EpilogSlurmctld. */
async function epilog(settings: HookSettings): Promise<number> {
  if (seatOptions(settings, env.SLURM_JOB_LICENSES).flat().length > 0)
    await releaseSeats(settings, currentJob(settings));
  return 0;
}

function schedulerName({ cluster }: HookSettings): string {
  return `slurm-${cluster}`;
}

function currentJob(settings: HookSettings): Job {
  return {
    scheduler: schedulerName(settings),
    id: env.SLURM_JOB_ID ?? "",
    attempt: Number(env.SLURM_JOB_RESTART_COUNT ?? 0),
  };
}

/** The plain id of an array's last task, or of a heterogeneous job's leader, would name the whole job. */
function jobName(): string {
  if (env.SLURM_ARRAY_TASK_ID) return `${env.SLURM_ARRAY_JOB_ID}_${env.SLURM_ARRAY_TASK_ID}`;
  if (env.SLURM_HET_JOB_OFFSET) return `${env.SLURM_HET_JOB_ID}+${env.SLURM_HET_JOB_OFFSET}`;
  return env.SLURM_JOB_ID ?? "";
}

function account(): string {
  return withoutNull(env.SLURM_JOB_ACCOUNT ?? "");
}

function withoutNull(text: string): string {
  return text === "(null)" ? "" : text;
}

function seatOptions(settings: HookSettings, licences = ""): Seats[][] {
  return parseSlurmLicences(licences).map((demands) => managedSeats(demands, settings.licences));
}

function allocatedSeats(settings: HookSettings): Seats[] {
  const options = seatOptions(settings, env.SLURM_JOB_LICENSES);
  if (options.length === 1 || options.flat().length === 0) return options.flat();
  return seatOptions(settings, showFields(settings, "LicensesAlloc:")).flat();
}

function executionHosts(settings: HookSettings): string[] {
  const list = env.SLURM_JOB_NODELIST ?? "";
  const names = list.includes("[") ? runSchedulerCommand(settings, "scontrol", "show", "hostnames", list) : list;
  return names.split(/[,\n]/).filter(Boolean);
}

/** Named fields, not `scontrol show job`, in which a job's name or comment could pose as another field. */
function showFields(settings: HookSettings, fields: string): string {
  return runSchedulerCommand(settings, "squeue", "-h", "-t", "all", "-j", jobName(), "-O", fields).trimEnd();
}

function readJob(settings: HookSettings): JobRecord {
  const line = showFields(settings, "BatchFlag:|,Requeue:|,State:|,AllocNodes:|,admin_comment:");
  const [batch, requeue, state, submitHost = "", ...comment] = line.split("|");
  return {
    submitHost,
    isBatch: batch !== "0",
    canRequeue: batch !== "0" && requeue === "1",
    isStarting: state === "CONFIGURING" || state === "RUNNING",
    comment: withoutNull(comment.join("|")),
  };
}

/** The site's own AdminComment is kept. The task prolog looks for `usher{export …}`, which no reason can spell. */
function noted(comment: string, verdict: Verdict): string {
  const note =
    verdict.action === "start"
      ? ["export", ...verdict.variables].join(" ")
      : `${verdict.action === "hold" ? "denied" : "waiting"}: ${verdict.reason.replace(/[{}]/g, "").slice(0, MAX_NOTE_LENGTH)}`;
  return `${comment.replace(/usher\{[^}]*\}/g, "").trim()} usher{${note}}`.trim();
}
