import { hookCommand, type Site } from "../config/installation.ts";
import type { HookSettings } from "../hook-settings.ts";
import { CheckStatus } from "../seats.ts";
import { waitingNote } from "./comment.ts";
import { NEW_JOB } from "./deferrals.ts";

const PAUSE_SECONDS = 30;

function luaString(text: string): string {
  return `"${text.replace(/["\\\n]/g, "\\$&")}"`;
}

export function managedNamesLine({ licences }: HookSettings): string {
  const names = Object.keys(licences).map((name) => `[${luaString(name.toLowerCase())}] = true`);
  return `local MANAGED = { ${names.join(", ")} }`;
}

/** Stands alone as job_submit.lua, or is loaded at the end of a site's own, whose functions it then calls first. */
export function jobSubmitScript(site: Site): string {
  // The hook keeps its own deadline; this one also covers a name service that hangs.
  const limit = Math.ceil(site.settings.submitTimeoutSeconds) + 1;
  const note = waitingNote({ reason: NEW_JOB.reason, until: 0 }).replace("@0", "@%d");
  return `-- Tells a job that Usher's rules deny why, and keeps any other from starting before the agent has seen it.
local CHECK = ${luaString(`/usr/bin/timeout -s KILL ${limit} ${hookCommand(site, "slurm", "submit")}`)}
${managedNamesLine(site.settings)}
-- slurmctld holds its locks while this runs, so after a check that fails, checks pause.
local paused_until = 0

local function is_managed(licences)
  for item in string.gmatch(string.lower(licences or ""), "[^,;|%s]+") do
    if MANAGED[string.match(item, "^[^:*=]*")] or MANAGED[string.match(item, "^[^:*=@]*")] then return true end
  end
end

local function variable(name, value)
  return name .. "='" .. string.gsub(value or "", "'", "'\\\\''") .. "' "
end

local function default_partition(part_list)
  for name, partition in pairs(part_list) do
    if partition.flag_default == 1 then return name end
  end
end

local function find_denial(job_desc, part_list)
  if os.time() < paused_until then
    slurm.log_info("%s", "usher: checks are paused, so a submission passes unchecked")
    return nil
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
  if not denial and output ~= "${CheckStatus.passed}\\n" then
    paused_until = os.time() + ${PAUSE_SECONDS}
    slurm.log_info("%s", "usher: the check failed, so a submission passes unchecked")
  end
  return denial
end

-- The agent takes over a begin time of the owner's when it is near. An immediate job could not wait at all.
local function keep_back(job_desc)
  local now = os.time()
  if (job_desc.begin_time or 0) > now or (job_desc.immediate or 0) ~= 0 then return end
  local comment = job_desc.admin_comment and job_desc.admin_comment .. " " or ""
  job_desc.begin_time = now + ${NEW_JOB.seconds}
  job_desc.admin_comment = comment .. string.format(${luaString(note)}, now + ${NEW_JOB.seconds})
end

local site_submit = slurm_job_submit

function slurm_job_submit(job_desc, part_list, submit_uid)
  local status = site_submit and site_submit(job_desc, part_list, submit_uid) or slurm.SUCCESS
  if status ~= slurm.SUCCESS or not is_managed(job_desc.licenses) then return status end
  local denial = find_denial(job_desc, part_list)
  if denial then
    slurm.log_user("%s", denial)
    return slurm.ESLURM_ACCESS_DENIED or slurm.ERROR
  end
  keep_back(job_desc)
  return slurm.SUCCESS
end

-- The agent sees a change in its next round.
slurm_job_modify = slurm_job_modify or function() return slurm.SUCCESS end
`;
}
