import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Diagnosis, judge, warning } from "../doctor/diagnosis.ts";
import { diagnoseScript } from "../doctor/files.ts";
import type { HookSettings } from "../hook-settings.ts";
import { parameterValues, readConfigurationFile, readCountedPer, sectionRows } from "./configuration.ts";
import { listJobs } from "./jobs.ts";

const FEW_RETRIES = 20;
const QUEUE_HOOKS = { PRE_EXEC: "lsf-pre-exec", JOB_STARTER: "lsf-variables", POST_EXEC: "lsf-post-exec" };

export function diagnoseLsf(settings: HookSettings, dir: string): Diagnosis[] {
  listJobs(settings, "jobid");
  const read = (name: string): string => readConfigurationFile(settings, name);
  const resources = sectionRows(read("lsf.shared"), "Resource");
  const retryLimits = ["lsb.params", "lsb.queues", "lsb.applications"].flatMap((name) =>
    parameterValues(read(name), "(?:LOCAL_)?MAX_PREEXEC_RETRY")
      .filter((limit) => Number(limit) < FEW_RETRIES)
      .map((limit) =>
        warning(`${name} allows ${limit} failed pre-execs, and each lost race for a seat is one. Raise it.`),
      ),
  );
  return [
    ...["lsf-check", "lsf-pre-exec", "lsf-post-exec"].map((name) => diagnoseScript(`${dir}/${name}`)),
    ...["esub.usher", "elim.usher"].map((name) =>
      judge(
        existsSync(`${settings.environment.LSF_SERVERDIR}/${name}`),
        `${name} is in $LSF_SERVERDIR.`,
        `Copy ${dir}/${name} to $LSF_SERVERDIR.`,
      ),
    ),
    judge(
      parameterValues(read("lsf.conf"), "LSB_ESUB_METHOD").some((list) => list.split(/\s+/).includes("usher")),
      "Submissions are checked.",
      "Add usher to LSB_ESUB_METHOD in lsf.conf.",
    ),
    ...diagnoseQueues(read("lsb.queues"), dir),
    ...Object.keys(settings.licences).map((name) =>
      judge(
        resources.some(([resource, , interval]) => resource === name && Number(interval) > 0),
        `${name} is a dynamic resource.`,
        `Declare ${name} in lsf.shared, with an interval, so that elim.usher can report it: ${name} Numeric 15 N`,
      ),
    ),
    judge(
      isDeepStrictEqual(readCountedPer(settings), settings.countedPer),
      "Seats are counted for each job, task or host as LSF reserves them.",
      `LSF reserves seats otherwise than "countedPer" in hooks.json says. Run hook-config again.`,
    ),
    ...retryLimits,
  ];
}

function diagnoseQueues(queues: string, dir: string): Diagnosis[] {
  return queues.split(/^\s*End\s+Queue/im).flatMap((queue) =>
    parameterValues(queue, "QUEUE_NAME").map((name) => {
      const missing = Object.entries(QUEUE_HOOKS)
        .filter(([setting, file]) => !parameterValues(queue, setting).join().includes(`${dir}/${file}`))
        .map(([setting, file]) => `${dir}/${file} to ${setting}`);
      return judge(
        missing.length === 0,
        `Queue ${name} has the hooks.`,
        `In queue ${name}, add ${missing.join(", ")}.`,
      );
    }),
  );
}
