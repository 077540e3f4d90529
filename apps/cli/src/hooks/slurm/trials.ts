import { statSync } from "node:fs";
import { type Diagnosis, judge, problem, warning } from "../doctor/diagnosis.ts";
import { readIfPermitted } from "../doctor/files.ts";
import type { HookSettings } from "../hook-settings.ts";
import { lookUpAccount, runSchedulerCommand, type SchedulerAccess } from "../host.ts";
import { type Configuration, nodeNames, slurmUser } from "./commands.ts";
import { listLicences, RESERVATION_KIND } from "./reservation.ts";

const NAME = "usher-doctor";

/** Does what the agent must, as the agent's account, on a reservation and a held job that it then removes. */
export function tryAgentsWork(settings: HookSettings, configured: Configuration, dir: string): Diagnosis[] {
  const wanted = slurmUser(configured);
  const unit = `${dir}/usher-agent.service`;
  const account = /^User=(.*)/m.exec(readIfPermitted(unit))?.[1] ?? wanted ?? "root";
  const ids = lookUpAccount(account);
  const remedy = `Run hook-config again with --account ${wanted}, and follow its steps.`;
  if (ids === undefined) return [problem(`${unit} runs the agent as ${account}, who does not exist. ${remedy}`)];
  const access = { ...settings, runAs: process.getuid?.() === 0 ? ids : undefined };
  const tokenOwner = statSync(settings.tokenFile, { throwIfNoEntry: false })?.uid;
  const unread = [...new Set([account, wanted ?? account])].filter(
    (name) => ![0, tokenOwner].includes(lookUpAccount(name)?.uid),
  );
  const licence = listLicences(settings).find(({ pool, total }) => pool !== undefined && total > 0);
  return [
    judge(
      unread.length === 0,
      "The hooks and the agent can read the token.",
      `The token does not belong to ${unread.join(" or ")}. ${remedy}`,
    ),
    attempt(account, "list the nodes", "", () => void nodeNames(access)),
    ...(licence ? [attempt(account, "reserve licences", remedy, () => reserve(access, licence.name))] : []),
    tryKeepingBack(access, account, remedy),
  ];
}

function attempt(account: string, what: string, remedy: string, work: () => void): Diagnosis {
  try {
    work();
    return { level: "ok", text: `The agent, as ${account}, can ${what}.` };
  } catch (error) {
    return problem(`The agent, as ${account}, cannot ${what}: ${(error as Error).message}. ${remedy}`.trim());
  }
}

/** Far ahead, so that it takes nothing from any job. */
function reserve(access: SchedulerAccess, licence: string): void {
  const scontrol = (verb: string, ...settings: string[]): string =>
    runSchedulerCommand(access, "scontrol", verb, `ReservationName=${NAME}-${process.pid}`, ...settings);
  scontrol("create", "StartTime=now+400days", "Duration=1", `Licenses=${licence}:1`, ...RESERVATION_KIND);
  try {
    scontrol("update", "Duration=2");
  } finally {
    scontrol("delete");
  }
}

function tryKeepingBack(access: SchedulerAccess, account: string, remedy: string): Diagnosis {
  let id: number;
  try {
    const options = ["--parsable", "--hold", "--time=1", "--chdir=/", "--output=/dev/null", `--job-name=${NAME}`];
    id = Number.parseInt(runSchedulerCommand(access, "sbatch", ...options, "--wrap=true"), 10);
  } catch (error) {
    return warning(`Keeping a job back was not tried, since ${account} cannot submit one: ${(error as Error).message}`);
  }
  return attempt(account, "keep a job back", remedy, () => {
    try {
      runSchedulerCommand(
        access,
        "scontrol",
        "update",
        `JobId=${id}`,
        "StartTime=now+60",
        "AdminComment=usher{doctor}",
      );
    } finally {
      runSchedulerCommand(access, "scancel", `${id}`);
    }
  });
}
