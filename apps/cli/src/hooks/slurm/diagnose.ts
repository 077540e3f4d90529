import { dirname } from "node:path";
import { findPool } from "../demands.ts";
import { type Diagnosis, judge, type PoolTotals, problem, warning } from "../doctor/diagnosis.ts";
import { diagnoseScript, readIfPermitted } from "../doctor/files.ts";
import type { HookSettings } from "../hook-settings.ts";
import { type Configuration, hasItem, readConfiguration } from "./commands.ts";
import { expectedLines } from "./job-submit.ts";
import { listLicences } from "./reservation.ts";
import { tryAgentsWork } from "./trials.ts";

export function diagnoseSlurm(settings: HookSettings, dir: string, totals: PoolTotals): Diagnosis[] {
  const configured = readConfiguration(settings);
  return [
    ...diagnoseHook(configured, "PrologSlurmctld", `${dir}/slurm-prolog`),
    ...diagnoseHook(configured, "TaskProlog", `${dir}/slurm-task-prolog`),
    diagnoseJobSubmit(settings, configured, `${dir}/job_submit.lua`),
    ...configured("EpilogSlurmctld").map((path) =>
      path === `${dir}/slurm-epilog`
        ? problem(`Remove EpilogSlurmctld=${path} from slurm.conf: the agent releases the seats.`)
        : warning(`With any EpilogSlurmctld, such as ${path}, Slurm can leave a freed seat idle for 30 s.`),
    ),
    ...diagnoseLicences(settings, totals),
    ...diagnoseScheduling(configured),
    ...diagnoseRelease(configured),
    ...tryAgentsWork(settings, configured, dir),
  ];
}

function diagnoseHook(configured: Configuration, setting: string, script: string): Diagnosis[] {
  const isRun = configured(setting).includes(script);
  const remedy = `Set ${setting}=${script} in slurm.conf. If you have your own, run hook-config again first, which joins them.`;
  return [judge(isRun, `${setting} runs Usher's script.`, remedy), diagnoseScript(script)];
}

function diagnoseJobSubmit(settings: HookSettings, configured: Configuration, script: string): Diagnosis {
  if (!hasItem(configured("JobSubmitPlugins"), "lua")) return problem("Add lua to JobSubmitPlugins in slurm.conf.");
  const loaded = `${dirname(configured("SLURM_CONF")[0] ?? "")}/job_submit.lua`;
  const text = readIfPermitted(loaded).replace(/^\s*--.*/gm, "");
  if (loaded !== script && !text.includes(`"${script}"`)) return problem(`End ${loaded} with: dofile("${script}")`);
  return judge(
    expectedLines(settings).every((line) => readIfPermitted(script).includes(line)),
    "job_submit.lua runs Usher's script.",
    `${script} was written for other settings, or by an older Usher. Run hook-config again, then touch ${loaded}.`,
  );
}

function diagnoseLicences(settings: HookSettings, totals: PoolTotals): Diagnosis[] {
  const licences = listLicences(settings);
  const unknown = Object.entries(settings.licences).filter(
    ([name, pool]) => !licences.some((licence) => findPool(licence.name, { [name]: pool })),
  );
  return [
    ...unknown.map(([name, pool]) =>
      problem(`Slurm has no licence ${name}. Add ${name}:${totals.get(pool) ?? "COUNT"} to Licenses in slurm.conf.`),
    ),
    ...licences.flatMap(({ name, total, pool }) => {
      const seats = totals.get(pool ?? "");
      if (seats === undefined) return [];
      const short = `Slurm counts ${total} of ${name}, so ${seats - total} of the pool's ${seats} seats stay idle. Raise it to ${seats}.`;
      return judge(total >= seats, `Slurm counts ${total} of ${name}, and the pool has ${seats}.`, short, "warning");
    }),
  ];
}

function diagnoseScheduling(configured: Configuration): Diagnosis[] {
  const hasAge = configured("PriorityWeightAge").some((weight) => Number(weight) > 0);
  return [
    judge(
      !hasAge || hasItem(configured("PriorityFlags"), "ACCRUE_ALWAYS"),
      hasAge ? "A job ages while a rule keeps it back." : "Priority does not depend on age.",
      "Add ACCRUE_ALWAYS to PriorityFlags, or a job loses its age when a rule keeps it back.",
      "warning",
    ),
  ];
}

export function diagnoseRelease(configured: Configuration): Diagnosis[] {
  const [version = ""] = configured("SLURM_VERSION");
  const warnings = [
    /^25\.(05\.|11\.[0-6]\b)/.test(version) &&
      `In Slurm ${version}, a requeued job loses its licences, and then starts past the rules. Upgrade to 25.11.7 or later.`,
    hasItem(configured("SlurmctldParameters"), "rl_enable") &&
      "With rl_enable, an srun of many tasks outside a batch job starts slowly: each task asks for its licence server.",
  ];
  return warnings.flatMap((text) => (text ? warning(text) : []));
}
