import { type Demand, managedSeats, parseLsfRequirement, parsePairs } from "./demands.ts";
import type { HookSettings } from "./hook-settings.ts";
import { log, runSchedulerCommand } from "./host.ts";
import type { Hooks } from "./run-hook.ts";
import { checkSubmission, identify, type Owner, reconcile, releaseSeats, takeSeats } from "./seats.ts";

const { env } = process;
const fs = process.getBuiltinModule("node:fs");

/** The longest text that `bpost -d` takes. */
const MAX_POST_LENGTH = 511;

export const lsfHooks: Hooks = {
  esub,
  "pre-exec": preExec,
  "post-exec": postExec,
  reconcile(settings) {
    const jobs = listJobs(settings, "jobid jobindex stat", "-u", "all");
    const running = jobs.filter(({ STAT }) => STAT !== "PEND" && STAT !== "PSUSP");
    return reconcile(
      settings,
      schedulerName(settings),
      running.map(({ JOBID, JOBINDEX }) => jobName(JOBID, JOBINDEX)),
    );
  },
};

/** Run through sudo, which names the user, with the text of $LSB_SUB_PARM_FILE on standard input. */
function esub(settings: HookSettings): Promise<number> {
  const lines = fs.readFileSync(0, "utf8").matchAll(/^(LSB_SUB\w+)="?(.*?)"?$/gm);
  const given = new Map(Array.from(lines, ([, name, value]) => [name, value]));
  const os = process.getBuiltinModule("node:os");
  const size = { tasks: Number(given.get("LSB_SUB_NUM_PROCESSORS") ?? 1), hosts: 1 };
  const options = parseLsfRequirement(given.get("LSB_SUB_RES_REQ") ?? "", size);
  const queue = given.get("LSB_SUB_QUEUE")?.trim() || settings.defaultQueue;
  const project = given.get("LSB_SUB_PROJECT_NAME") ?? "default";
  const owner = { user: env.SUDO_USER || os.userInfo().username, clientHost: os.hostname(), queue, project };
  const seats = options.map((demands) => managedSeats(demands, settings.licences));
  return checkSubmission(settings, owner, seats, queue.split(/\s+/));
}

/** The queue's PRE_EXEC. Any status but 0 returns the job to pending, and $LSB_EXIT_PRE_ABORT ends it. */
async function preExec(settings: HookSettings): Promise<number> {
  const slots = parsePairs(env.LSB_MCPU_HOSTS ?? "");
  const seats = managedSeats(reservedDemands(slots), settings.licences);
  if (seats.length === 0) return 0;
  const id = currentJobName();
  // LSF does not number a job's attempts, so the time of each stands in.
  const job = { scheduler: schedulerName(settings), id, attempt: Math.floor(Date.now() / 1000) };
  const requester = identify(readOwner(settings, id));
  // Written first, so that no seat is ever taken that the post-exec would not know of.
  writeGrant(settings, id, job.attempt, []);
  const verdict = await takeSeats(
    settings,
    job,
    seats,
    requester,
    slots.map(({ name }) => name),
  );
  if (verdict.action === "start") {
    writeGrant(settings, id, job.attempt, verdict.variables);
    return 0;
  }
  fs.rmSync(grantFile(settings, id));
  const note = `Usher: ${verdict.action === "hold" ? "denied" : "waiting"}: ${verdict.reason}`;
  tryCommand(settings, "bpost", "-d", note.slice(0, MAX_POST_LENGTH), id);
  if (verdict.action === "wait" || tryCommand(settings, "brequeue", "-H", id)) return 1;
  return Number(env.LSB_EXIT_PRE_ABORT || 99);
}

/** The queue's POST_EXEC. */
async function postExec(settings: HookSettings): Promise<number> {
  const id = currentJobName();
  const file = grantFile(settings, id);
  if (!fs.existsSync(file)) return 0;
  const attempt = Number(fs.readFileSync(file, "utf8").match(/^# attempt (\d+)/)?.[1] ?? 0);
  fs.rmSync(file);
  await releaseSeats(settings, { scheduler: schedulerName(settings), id, attempt });
  return 0;
}

function schedulerName({ cluster }: HookSettings): string {
  return `lsf-${cluster}`;
}

function jobName(id = "", index = ""): string {
  const name = Number(index) > 0 ? `${id}[${index}]` : id;
  if (!/^\d+(\[\d+\])?$/.test(name)) throw new Error(`"${name}" is not an LSF job id.`);
  return name;
}

function currentJobName(): string {
  return jobName(env.LSB_JOBID, env.LSB_JOBINDEX);
}

/** Where the requirement offers a choice, LSB_EXEC_RUSAGE says what LSF took. */
function reservedDemands(slots: Demand[]): Demand[] {
  const size = { tasks: slots.reduce((sum, { count }) => sum + count, 0) || 1, hosts: slots.length || 1 };
  const [first = [], ...others] = parseLsfRequirement(env.LSB_EFFECTIVE_RSRCREQ ?? "", size);
  return others.length > 0 && env.LSB_EXEC_RUSAGE ? parsePairs(env.LSB_EXEC_RUSAGE) : first;
}

function listJobs(settings: HookSettings, fields: string, ...args: string[]): Partial<Record<string, string>>[] {
  const { RECORDS } = JSON.parse(runSchedulerCommand(settings, "bjobs", "-json", "-o", fields, ...args));
  if (!Array.isArray(RECORDS)) throw new Error("bjobs -json gave no RECORDS.");
  return RECORDS;
}

/** Asks LSF, since the owner chooses most of a pre-exec's environment. */
function readOwner(settings: HookSettings, id: string): Owner {
  const [{ USER, FROM_HOST, QUEUE = "", PROJ_NAME = "", ERROR } = {}] = listJobs(
    settings,
    "user from_host queue proj_name",
    id,
  );
  if (!USER || !FROM_HOST) throw new Error(`bjobs does not show job ${id}. ${ERROR ?? ""}`);
  return { user: USER, clientHost: FROM_HOST, queue: QUEUE, project: PROJ_NAME };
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

function tryCommand(settings: HookSettings, name: string, ...args: string[]): boolean {
  try {
    runSchedulerCommand(settings, name, ...args);
    return true;
  } catch (error) {
    log(settings, (error as Error).message);
    return false;
  }
}
