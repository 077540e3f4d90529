import { nudgeAgent } from "../agent/nudge.ts";
import type { Seats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { log, runSchedulerCommand, sleep } from "../host.ts";
import {
  checkSubmission,
  type Hooks,
  identify,
  isDenial,
  releaseEnded,
  type StartingJob,
  seatRequests,
  takeSeats,
  type Verdict,
} from "../seats.ts";
import { explain } from "../usher-client.ts";
import { nodeNames, squeue } from "./commands.ts";
import { NO_REQUEUE, refusedNote, replaceNote, restoreJob, startedNote } from "./comment.ts";
import { jobOwner, listIds, listJobs, RUNNING_STATES, type SlurmJob, seatAlternatives, timeLimitMs } from "./jobs.ts";

const RETRY_MS = 2000;
/** As many as Usher takes. */
const MAX_HOSTS = 20_000;

const { env } = process;

export const slurmHooks: Hooks = { submit, prolog };

/** Run by job_submit.lua, which passes what it knows of the job in variables. */
function submit(settings: HookSettings): Promise<number> {
  nudgeAgent(settings);
  const { USHER_USER: user = "", USHER_PARTITION: queue = "" } = env;
  const owner = { user, clientHost: env.USHER_HOST || "unknown", queue, project: env.USHER_ACCOUNT ?? "" };
  return checkSubmission(settings, owner, seatAlternatives(settings, env.USHER_LICENCES), queue.split(","));
}

/**
 * PrologSlurmctld. The agent lets through only jobs that can have their seats, so a refusal here is a lost race.
 * Any status but 0 makes Slurm requeue a batch job that allows it, and cancel any other.
 */
async function prolog(settings: HookSettings): Promise<number> {
  const asked = seatAlternatives(settings, env.SLURM_JOB_LICENSES);
  if (asked.flat().length === 0) return 0;
  nudgeAgent(settings);
  const job = readOwnJob(settings);
  const update = (...changes: string[]): string =>
    runSchedulerCommand(settings, "scontrol", "update", `JobId=${job.JobArrayID}`, ...changes);
  let reason: string;
  try {
    const verdict = await askUntilSettled(settings, job, describeChoices(settings, job, asked));
    if (!verdict.refusal) {
      update(...restoreJob(job.admin_comment, startedNote(verdict.variables)));
      return 0;
    }
    reason = explain(verdict.refusal);
  } catch (error) {
    reason = (error as Error).message;
  }
  log(settings, `Job ${job.JobArrayID} cannot start: ${reason}`);
  const comment = replaceNote(job.admin_comment, refusedNote(reason));
  // Nothing of the job has run, so going back to pending keeps the promise of --no-requeue.
  if (isBatch(job) && job.Requeue === "0") update("Requeue=1", `AdminComment=${NO_REQUEUE} ${comment}`);
  else update(`AdminComment=${comment}`);
  return 1;
}

function describeChoices(settings: HookSettings, job: SlurmJob, asked: Seats[][]): StartingJob[] {
  const requester = identify(jobOwner(job));
  const hosts = nodeNames(settings, `--nodes=${env.SLURM_JOB_NODELIST}`).slice(0, MAX_HOSTS);
  return allocatedSeats(settings, job, asked).map((seats) => ({
    id: job.JobArrayID,
    attempt: Number(env.SLURM_JOB_RESTART_COUNT ?? 0),
    requests: seatRequests(seats, requester),
    hosts,
    priority: Number(job.PriorityLong),
    timeLimitMs: timeLimitMs(job),
  }));
}

/** Slurm may start a job before Usher has heard that the last one ended. One that cannot be requeued tries for longer. */
async function askUntilSettled(settings: HookSettings, job: SlurmJob, choices: StartingJob[]): Promise<Verdict> {
  const giveUpAt = Date.now() + (isBatch(job) ? 0 : settings.timeoutSeconds * 1000);
  let verdict = await takeFirst(settings, choices);
  for (let tries = 0; verdict.refusal && !isDenial(verdict.refusal); tries++) {
    if (tries > 0 && Date.now() >= giveUpAt) break;
    if (tries > 0) await sleep(RETRY_MS);
    await releaseEnded(settings, () => listIds(settings, RUNNING_STATES));
    verdict = await takeFirst(settings, choices);
  }
  return verdict;
}

async function takeFirst(settings: HookSettings, [choice, ...others]: StartingJob[]): Promise<Verdict> {
  if (choice === undefined) return { variables: [] };
  const verdict = await takeSeats(settings, choice);
  return verdict.refusal && others.length > 0 ? takeFirst(settings, others) : verdict;
}

function isBatch(job: SlurmJob): boolean {
  return job.BatchFlag !== "0";
}

/** The id of an array's last task, or of a heterogeneous job's leader, lists the other parts too. */
function readOwnJob(settings: HookSettings): SlurmJob {
  const id = env.SLURM_JOB_ID ?? "";
  const job = listJobs(settings, "-t", RUNNING_STATES, "-j", id).find(({ JobID }) => JobID === id);
  if (!job) throw new Error(`Job ${id} is no longer starting.`);
  return job;
}

/** Of `a|b`, what Slurm took. Some releases do not say, and then any of them must be had from Usher. */
function allocatedSeats(settings: HookSettings, job: SlurmJob, asked: Seats[][]): Seats[][] {
  const taken =
    asked.length > 1 &&
    squeue(settings, ["JobID", "LicensesAlloc"], "-j", job.JobID).find(({ JobID }) => JobID === job.JobID)
      ?.LicensesAlloc;
  return (taken ? seatAlternatives(settings, taken) : asked).filter((seats) => seats.length > 0);
}
