import { existsSync } from "node:fs";
import { dirname } from "node:path";
import {
  type AskedSite,
  agentSteps,
  agentUnit,
  hookCommand,
  type Installation,
  type InstalledFile,
  privateFileSteps,
  type Site,
  script,
  settingsFile,
  shellWord,
} from "../config/installation.ts";
import { readIfPermitted } from "../doctor/files.ts";
import type { SchedulerAccess } from "../host.ts";
import { type Configuration, readConfiguration, slurmUser, withPlainTimes } from "./commands.ts";
import { jobSubmitScript } from "./job-submit.ts";

export function slurmInstallation(asked: AskedSite): Installation {
  const running = readRunningConfiguration(asked.settings);
  const configured = running ?? ((): string[] => []);
  // The hooks run as SlurmUser, and the agent shares their token and log.
  const site = { ...asked, account: asked.account ?? slurmUser(configured) ?? "slurm" };
  const { dir } = site;
  const taskFiles = siteHook(site, configured("TaskProlog"), "task-prolog");
  const plugins = new Set([...configured("JobSubmitPlugins").flatMap((list) => list.split(",")), "lua"]);
  const unread = `Slurm's configuration could not be read. If you have a PrologSlurmctld or a TaskProlog, link to it from
${dir}/site-prolog or ${dir}/site-task-prolog: Usher's scripts run those first.\n`;
  return {
    files: [
      settingsFile(site),
      { name: "job_submit.lua", text: jobSubmitScript(site) },
      script("slurm-prolog", prolog(site)),
      ...siteHook(site, configured("PrologSlurmctld"), "prolog"),
      script("slurm-task-prolog", taskProlog(site)),
      ...taskFiles,
      script("usher-why", why(site)),
      agentUnit(site, "slurmctld.service"),
    ],
    steps: `${running ? "" : unread}On each controller:
${privateFileSteps(site)}
${luaStep(site, configured("SLURM_CONF")[0])}
  dofile("${dir}/job_submit.lua")
Copy to ${dir} on every compute node, which needs neither Node nor the token:
  ${["slurm-task-prolog", ...taskFiles.map(({ name }) => name)].join(" ")}
Copy ${dir}/usher-why to a directory in your users' PATH.
Set in slurm.conf, in place of any earlier value, then restart slurmctld and slurmd:
  JobSubmitPlugins=${[...plugins].join(",")}
  PrologSlurmctld=${dir}/slurm-prolog
  TaskProlog=${dir}/slurm-task-prolog
On the controller, start the agent and check the whole:
${agentSteps(site)}
`,
  };
}

/** The files may be made before Slurm runs, or on another host. */
function readRunningConfiguration(access: SchedulerAccess): Configuration | undefined {
  try {
    return readConfiguration(access);
  } catch {
    return undefined;
  }
}

function luaStep({ settings }: Site, confFile = settings.environment.SLURM_CONF ?? "/etc/slurm/slurm.conf"): string {
  const file = `${dirname(confFile)}/job_submit.lua`;
  return existsSync(file)
    ? `Make this the last line of ${file}, or the last before its final "return". Your functions then run first:`
    : `Create ${file} with this line:`;
}

/** Keeps the site's own scripts in a file of their own, which a later hook-config leaves as it is. */
function siteHook({ dir }: Site, configured: string[], name: string): InstalledFile[] {
  const ours = `${dir}/slurm-${name}`;
  const own = configured.filter((path) => path !== ours);
  const caller = own.find((path) => readIfPermitted(path).includes(ours));
  if (caller) throw new Error(`Take ${ours} out of ${caller} first: Usher's script will run yours.`);
  // Slurm takes a pattern for several scripts.
  const words = own.map((path) => (/^[\w./*?+-]+$/.test(path) ? path : shellWord(path)));
  return own.length === 0 ? [] : [script(`site-${name}`, `for hook in ${words.join(" ")}; do "$hook" || exit; done`)];
}

function runSiteHook({ dir }: Site, name: string): string {
  return `if [ -e ${dir}/${name} ]; then ${dir}/${name} || exit; fi`;
}

function prolog(site: Site): string {
  return `${runSiteHook(site, "site-prolog")}
[ -n "$SLURM_JOB_LICENSES" ] || exit 0
# Not "exec": Slurm would take a hook that a signal killed for one that succeeded.
${hookCommand(site, "slurm", "prolog")} || exit 1`;
}

function squeueCommand({ settings }: Site): string {
  const variables = Object.entries(withPlainTimes(settings).environment).map(([name, value]) => `${name}=${value}`);
  return ["/usr/bin/env", "-i", ...variables, `${settings.binDir}/squeue`].map(shellWord).join(" ");
}

function taskProlog(site: Site): string {
  return `${runSiteHook(site, "site-task-prolog")}
# Runs as the job's owner, so it has no token: it reads what the prolog left in the job's AdminComment.
# The steps of a batch job inherit the answer, which spares the controller a query for each task.
[ "$USHER_JOB_ID" = "$SLURM_JOB_ID" ] && exit 0
job=$SLURM_JOB_ID
# job_submit.lua marks a batch job that has no licence. The mark must not pass to a job that this one submits.
if [ -n "$USHER_NO_LICENCES" ]; then
  echo "unset USHER_NO_LICENCES"
  [ -z "$SLURM_HET_SIZE" ] && echo "export USHER_JOB_ID=$job" && exit 0
fi
rows=$(${squeueCommand(site)} -h -j "$job" -O 'JobID:|,HetJobID:|,admin_comment:') || {
  echo "print usher: cannot read the job's AdminComment, so no licence variable is set"
  exit 0
}
echo "export USHER_JOB_ID=$job"
set -f
# A heterogeneous job's script gets the variables of all its components, and its own last.
for start in "*|$job|" "$job|"; do
  printf '%s\\n' "$rows" | while IFS= read -r row; do
    case $row in $start*"usher{export "*)
      variables=\${row##*"usher{export "}
      for variable in \${variables%%"}"*}; do printf 'export %s\\n' "$variable"; done
    esac
  done
done
exit 0`;
}

function why(site: Site): string {
  return `# usher-why [JOB]: why a job waits, or each of yours. It needs no token.
if [ $# -gt 0 ]; then set -- --jobs "$1"; else set -- --me; fi
rows=$(${squeueCommand(site)} -h -t PENDING -O 'JobArrayID:|,Reason:|,EligibleTime:|,admin_comment:' "$@") || exit
[ -n "$rows" ] || echo "No such job is waiting."
printf '%s\\n' "$rows" | while IFS='|' read -r job reason eligible comment; do
  # Slurm gives no reason until it has next looked at the job.
  if [ "$reason" = None ] && [ "$eligible" -gt "$(date +%s)" ] 2>/dev/null; then reason=BeginTime; fi
  case $reason:$comment in
    :) continue ;;
    BeginTime:*"usher{waiting: "*) why=\${comment##*"usher{waiting: "} why=\${why%%"}"*} why=\${why%" @"*} ;;
    BeginTime:*"usher{refused: "*) why=\${comment##*"usher{refused: "} why="Sent back at its start. \${why%%"}"*}" ;;
    Licenses:*"usher{in line: "[!}]*) why=\${comment##*"usher{in line: "} why="No seat is free. \${why%%"}"*}" ;;
    Licenses:*) why="No seat is free. It starts in Slurm's order." ;;
    None:*) why="It waits for Slurm to look at it." ;;
    *) why="It waits for Slurm, whose reason is $reason." ;;
  esac
  printf '%s: %s\\n' "$job" "$why"
done`;
}
