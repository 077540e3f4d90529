import { CheckStatus } from "../seats.ts";
import {
  hookCommand,
  type Installation,
  privateFileSteps,
  type Site,
  script,
  settingsFile,
  shellWord,
} from "./installation.ts";

const PAUSE_SECONDS = 30;

export function slurmInstallation(site: Site): Installation {
  const { dir, account } = site;
  const unlessLicensed = '[ -n "$SLURM_JOB_LICENSES" ] || exit 0';
  return {
    files: [
      settingsFile(site),
      { name: "job_submit.lua", text: jobSubmit(site) },
      script("slurm-prolog", `${unlessLicensed}\nexec ${hookCommand(site, "slurm", "prolog")}`),
      script("slurm-task-prolog", taskProlog(site)),
      script("slurm-epilog", `${unlessLicensed}\nexec ${hookCommand(site, "slurm", "epilog")}`),
      script("slurm-reconcile", `exec ${hookCommand(site, "slurm", "reconcile")}`),
    ],
    steps: `On each controller:
${privateFileSteps(site)}
Put ${dir}/job_submit.lua beside slurm.conf. If you have one already, call this one's slurm_job_submit from it.
Copy ${dir}/slurm-task-prolog to every compute node. It needs neither Node nor the token.
Add to slurm.conf, then restart slurmctld and slurmd:
  JobSubmitPlugins=lua
  PrologSlurmctld=${dir}/slurm-prolog
  TaskProlog=${dir}/slurm-task-prolog
  EpilogSlurmctld=${dir}/slurm-epilog
Add to /etc/cron.d/usher on the controller, to free the seats of jobs that vanish:
  * * * * * ${account} ${dir}/slurm-reconcile 2>/dev/null
`,
  };
}

function luaString(text: string): string {
  return `"${text.replace(/["\\\n]/g, "\\$&")}"`;
}

function jobSubmit(site: Site): string {
  // The hook keeps its own deadline; this one also covers a name service that hangs.
  const limit = Math.ceil(site.settings.submitTimeoutSeconds) + 1;
  return `-- Tells a job that Usher's rules deny why, at submission. It books nothing: the prolog decides.
local CHECK = ${luaString(`/usr/bin/timeout -s KILL ${limit} ${hookCommand(site, "slurm", "submit")}`)}
-- slurmctld holds its locks while this runs, so after a check that fails, checks pause.
local paused_until = 0

local function variable(name, value)
  return name .. "='" .. string.gsub(value or "", "'", "'\\\\''") .. "' "
end

local function default_partition(part_list)
  for name, partition in pairs(part_list) do
    if partition.flag_default == 1 then return name end
  end
end

function slurm_job_submit(job_desc, part_list, submit_uid)
  if (job_desc.licenses or "") == "" then return slurm.SUCCESS end
  if os.time() < paused_until then
    slurm.log_info("%s", "usher: checks are paused, so a submission passes unchecked")
    return slurm.SUCCESS
  end
  local pipe = io.popen(
    variable("USHER_LICENCES", job_desc.licenses) ..
    variable("USHER_USER", job_desc.user_name) ..
    variable("USHER_HOST", job_desc.alloc_node) ..
    variable("USHER_PARTITION", job_desc.partition or default_partition(part_list)) ..
    variable("USHER_ACCOUNT", job_desc.account or job_desc.default_account) ..
    CHECK .. " </dev/null; echo $?")
  local output = ""
  if pipe then
    output = pipe:read("*a") or ""
    pipe:close()
  end
  local denial = string.match(output, "^(.*)\\n${CheckStatus.denied}\\n$")
  if denial then
    slurm.log_user("%s", denial)
    return slurm.ESLURM_ACCESS_DENIED or slurm.ERROR
  end
  if output ~= "${CheckStatus.passed}\\n" then
    paused_until = os.time() + ${PAUSE_SECONDS}
    slurm.log_info("%s", "usher: the check failed, so a submission passes unchecked")
  end
  return slurm.SUCCESS
end

-- A job that is changed later meets the rules when it starts.
function slurm_job_modify(job_desc, job_rec, part_list, modify_uid)
  return slurm.SUCCESS
end
`;
}

function taskProlog({ settings }: Site): string {
  const variables = Object.entries(settings.environment).map(([name, value]) => `${name}=${value}`);
  const squeue = ["/usr/bin/env", "-i", ...variables, `${settings.binDir}/squeue`].map(shellWord).join(" ");
  return `# Runs as the job's owner, so it has no token: it reads what the prolog left in the job's AdminComment.
# The steps of a batch job inherit the answer, which spares the controller a query for each task.
[ "$USHER_JOB_ID" = "$SLURM_JOB_ID" ] && exit 0
job=$SLURM_JOB_ID
rows=$(${squeue} -h -j "$job" -O 'JobID:|,admin_comment:') || {
  echo "print usher: cannot read the job's AdminComment, so no licence variable is set"
  exit 0
}
echo "export USHER_JOB_ID=$job"
set -f
# The id of an array's last task, or of a heterogeneous job's leader, lists the other parts too.
printf '%s\\n' "$rows" | while IFS= read -r row; do
  case $row in "$job|"*"usher{export "*)
    variables=\${row##*"usher{export "}
    for variable in \${variables%%"}"*}; do printf 'export %s\\n' "$variable"; done
  esac
done
exit 0`;
}
