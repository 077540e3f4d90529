import { dirname } from "node:path";
import { findPool } from "../demands.ts";
import { type Diagnosis, judge, type PoolTotals, problem, warning } from "../doctor/diagnosis.ts";
import { diagnoseScript, readIfPermitted } from "../doctor/files.ts";
import type { HookSettings } from "../hook-settings.ts";
import { type Configuration, readConfiguration } from "./commands.ts";
import { managedNamesLine } from "./job-submit.ts";
import { listLicences } from "./reservation.ts";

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
    readIfPermitted(script).includes(managedNamesLine(settings)),
    "job_submit.lua runs Usher's script.",
    `${script} does not have the licences of hooks.json. Run hook-config again, then touch ${loaded}.`,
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
      const twin = licences.find((other) => other.pool === pool && other.name < name);
      const short = `Slurm counts ${total} of ${name}, so ${seats - total} of the pool's ${seats} seats stay idle. Raise it to ${seats}.`;
      return [
        judge(total >= seats, `Slurm counts ${total} of ${name}, and the pool has ${seats}.`, short, "warning"),
        ...(twin ? [warning(`${twin.name} and ${name} are one pool, which Slurm counts twice. Keep one name.`)] : []),
      ];
    }),
  ];
}

function diagnoseScheduling(configured: Configuration): Diagnosis[] {
  const hasAge = configured("PriorityWeightAge").some((weight) => Number(weight) > 0);
  return [
    judge(
      hasItem(configured("SchedulerParameters"), "bf_licenses"),
      "Backfill plans for licences.",
      "Add bf_licenses to SchedulerParameters, or small jobs can starve one that needs many seats.",
      "warning",
    ),
    judge(
      !hasAge || hasItem(configured("PriorityFlags"), "ACCRUE_ALWAYS"),
      hasAge ? "A job ages while a rule keeps it back." : "Priority does not depend on age.",
      "Add ACCRUE_ALWAYS to PriorityFlags, or a job loses its age when a rule keeps it back.",
      "warning",
    ),
  ];
}

function hasItem(lists: string[], item: string): boolean {
  return lists.some((list) => list.toLowerCase().split(",").includes(item.toLowerCase()));
}
