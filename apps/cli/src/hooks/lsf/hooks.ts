import { type Demand, parseLsfRequirement } from "@usher/importers/lsf-requirement";
import { managedSeats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { log } from "../host.ts";
import { checkSubmission, type Hooks, identify, type Owner, releaseSeats, seatRequests, takeSeats } from "../seats.ts";
import { explain } from "../usher-client.ts";
import { jobName, jobOwner, listJobs, OWNER_FIELDS, postReason } from "./jobs.ts";

const { env } = process;
const fs = process.getBuiltinModule("node:fs");

export const lsfHooks: Hooks = { esub, "pre-exec": preExec, "post-exec": postExec };

/** Run through sudo, which names the user, with the text of $LSB_SUB_PARM_FILE on standard input. */
function esub(settings: HookSettings): Promise<number> {
  const lines = fs.readFileSync(0, "utf8").matchAll(/^(LSB_SUB\w+)="?(.*?)"?$/gm);
  const given = new Map(Array.from(lines, ([, name, value]) => [name, value]));
  const os = process.getBuiltinModule("node:os");
  const size = { tasks: Number(given.get("LSB_SUB_NUM_PROCESSORS") ?? 1), hosts: 1 };
  const options = parseLsfRequirement(given.get("LSB_SUB_RES_REQ") ?? "", size, settings.countedPer);
  const queue = given.get("LSB_SUB_QUEUE")?.trim() || settings.defaultQueue;
  const project = given.get("LSB_SUB_PROJECT_NAME") ?? "default";
  const owner = { user: env.SUDO_USER || os.userInfo().username, clientHost: os.hostname(), queue, project };
  const seats = options.map((demands) => managedSeats(demands, settings.licences));
  return checkSubmission(settings, owner, seats, queue.split(/\s+/));
}

/** The queue's PRE_EXEC. Any status but 0 returns the job to pending, where the agent keeps it for as long as needed. */
async function preExec(settings: HookSettings): Promise<number> {
  const slots = parsePairs(env.LSB_MCPU_HOSTS ?? "");
  const seats = managedSeats(reservedDemands(settings, slots), settings.licences);
  if (seats.length === 0) return 0;
  const id = currentJobName();
  // LSF does not number a job's attempts, so the time of each stands in.
  const attempt = Math.floor(Date.now() / 1000);
  const requests = seatRequests(seats, identify(readOwner(settings, id)));
  // Written first, so that no seat is ever taken that the post-exec would not know of.
  writeGrant(settings, id, attempt, []);
  const verdict = await takeSeats(settings, { id, attempt, requests, hosts: slots.map(({ name }) => name) });
  if (!verdict.refusal) {
    writeGrant(settings, id, attempt, verdict.variables);
    return 0;
  }
  fs.rmSync(grantFile(settings, id));
  log(settings, `Job ${id} cannot start: ${explain(verdict.refusal)}`);
  postReason(settings, id, explain(verdict.refusal));
  return 1;
}

/** The queue's POST_EXEC. */
async function postExec(settings: HookSettings): Promise<number> {
  const id = currentJobName();
  const file = grantFile(settings, id);
  if (!fs.existsSync(file)) return 0;
  const attempt = Number(fs.readFileSync(file, "utf8").match(/^# attempt (\d+)/)?.[1] ?? 0);
  fs.rmSync(file);
  await releaseSeats(settings, { id, attempt });
  return 0;
}

function currentJobName(): string {
  return jobName(env.LSB_JOBID, env.LSB_JOBINDEX);
}

/** Where the requirement offers a choice, LSB_EXEC_RUSAGE names what LSF took. */
function reservedDemands({ countedPer }: HookSettings, slots: Demand[]): Demand[] {
  const size = { tasks: slots.reduce((sum, { count }) => sum + count, 0) || 1, hosts: slots.length || 1 };
  const choices = parseLsfRequirement(env.LSB_EFFECTIVE_RSRCREQ ?? "", size, countedPer);
  if (choices.length < 2 || !env.LSB_EXEC_RUSAGE) return choices[0] ?? [];
  const taken = parsePairs(env.LSB_EXEC_RUSAGE);
  const times = { task: size.tasks, host: size.hosts, job: 1 };
  return taken.map(({ name, count }) => ({ name, count: count * times[countedPer[name] ?? "job"] }));
}

/** LSF's lists of the form `name amount name amount`. */
function parsePairs(text: string): Demand[] {
  return Array.from(text.matchAll(/(\S+)\s+(\S+)/g), ([, name = "", count]) => ({ name, count: Number(count) }));
}

/** Asks LSF, since the owner chooses most of a pre-exec's environment. */
function readOwner(settings: HookSettings, id: string): Owner {
  const [job = {}] = listJobs(settings, OWNER_FIELDS, id);
  if (!job.USER || !job.FROM_HOST) throw new Error(`bjobs does not show job ${id}. ${job.ERROR ?? ""}`);
  return jobOwner(job);
}

function grantFile({ grantDir }: HookSettings, id: string): string {
  return `${grantDir}/${id}`;
}

/** The job starter runs as the job's owner, and reads this file instead of asking Usher. */
function writeGrant(settings: HookSettings, id: string, attempt: number, variables: string[]): void {
  const file = grantFile(settings, id);
  fs.writeFileSync(file, [`# attempt ${attempt}`, ...variables, ""].join("\n"));
  fs.chmodSync(file, 0o644);
}
