import { hookCommand, type Site, shellWord } from "../config/installation.ts";
import type { HookSettings } from "../hook-settings.ts";
import { CheckStatus } from "../seats.ts";
import { waitingNote } from "./comment.ts";
import { NEW_JOB } from "./deferrals.ts";

const PAUSE_SECONDS = 30;

function luaString(text: string): string {
  return `"${text.replace(/["\\\n]/g, "\\$&")}"`;
}

/** What a job_submit.lua must hold to suit these settings and this release. */
export function expectedLines(settings: HookSettings): string[] {
  return [managedNamesLine(settings), nudgeLine(settings)];
}

function nudgeLine({ logFile }: HookSettings): string {
  return `local NUDGE = ${luaString(`/usr/bin/touch -c ${shellWord(logFile)}`)}`;
}

function managedNamesLine({ licences }: HookSettings): string {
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
${expectedLines(site.settings).join("\n")}
-- slurmctld holds its locks while this runs, so after a check that fails, checks pause.
local paused_until = 0
local nudged_at = 0

local function is_managed(licences)
  for item in string.gmatch(string.lower(licences or ""), "[^,;|%s]+") do
    if MANAGED[string.match(item, "^[^:*=]*")] or MANAGED[string.match(item, "^[^:*=@]*")] then return true end
  end
end

-- From 23.02, --tres-per-task can ask for licences too. Slurm adds them to the job's only after this script.
local function requested(job_desc)
  local licences = job_desc.licenses or ""
  local tasks = job_desc.num_tasks or 1
  if tasks < 1 or tasks == slurm.NO_VAL then tasks = 1 end
  for name, count in string.gmatch(job_desc.tres_per_task or "", "license/([^,:=]+)[:=]?(%d*)") do
    licences = string.format("%s%s%s:%.0f", licences, licences == "" and "" or ",", name, (tonumber(count) or 1) * tasks)
  end
  return licences
end

local function output_of(command)
  local pipe = io.popen(command)
  if not pipe then return "" end
  local output = pipe:read("*a") or ""
  pipe:close()
  return output
end

local function nudge_agent()
  if nudged_at == os.time() then return end
  nudged_at = os.time()
  output_of(NUDGE)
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
    nudge_agent()
    return nil
  end
  local output = output_of(
    variable("USHER_LICENCES", requested(job_desc)) ..
    variable("USHER_USER", job_desc.user_name) ..
    variable("USHER_HOST", job_desc.alloc_node) ..
    variable("USHER_PARTITION", job_desc.partition or default_partition(part_list)) ..
    variable("USHER_ACCOUNT", job_desc.account or job_desc.default_account) ..
    CHECK .. " </dev/null; echo $?")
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
  if status ~= slurm.SUCCESS then return status end
  local licences = requested(job_desc)
  -- This spares the task prolog its query.
  if job_desc.script and licences == "" then job_desc.environment.USHER_NO_LICENCES = "1" end
  if not is_managed(licences) then return status end
  local denial = find_denial(job_desc, part_list)
  if denial then
    slurm.log_user("%s", denial)
    return slurm.ESLURM_ACCESS_DENIED or slurm.ERROR
  end
  keep_back(job_desc)
  return slurm.SUCCESS
end

local SLURM_USER = tonumber(output_of("/usr/bin/id -u"))
local site_modify = slurm_job_modify

-- Usher changes only a job's begin time, comment and leave to requeue.
local function is_ushers(job_desc, job_rec, uid)
  if uid ~= 0 and uid ~= SLURM_USER then return false end
  if string.find(job_desc.admin_comment or "", "usher{", 1, true) then return true end
  return is_managed(job_rec.licenses) and (job_desc.admin_comment ~= nil or (job_desc.begin_time or 0) > 0)
end

function slurm_job_modify(job_desc, job_rec, part_list, modify_uid)
  if is_ushers(job_desc, job_rec, modify_uid) then
    -- A job that has started meanwhile must keep the comment that names its licence server.
    local is_pending = job_rec.job_state % 256 == 0
    local is_too_late = not is_pending and string.find(job_desc.admin_comment or "", "usher{in line", 1, true)
    return is_too_late and slurm.ERROR or slurm.SUCCESS
  end
  local status = site_modify and site_modify(job_desc, job_rec, part_list, modify_uid) or slurm.SUCCESS
  local gains_licences = is_managed(job_desc.licenses) and (job_rec.licenses or "") == ""
  if status == slurm.SUCCESS and gains_licences then
    slurm.log_user("%s", "This job was submitted without licences, and would not be told its server. Submit it again with -L.")
    return slurm.ESLURM_ACCESS_DENIED or slurm.ERROR
  end
  if is_managed(job_desc.licenses) or is_managed(job_rec.licenses) then nudge_agent() end
  return status
end
`;
}
