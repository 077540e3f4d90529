import {
  type AskedSite,
  agentSteps,
  agentUnit,
  hookCommand,
  type Installation,
  privateFileSteps,
  type Site,
  script,
  settingsFile,
  shellWord,
} from "../config/installation.ts";
import { CheckStatus } from "../seats.ts";
import { countsFile, loadReport } from "./cluster.ts";

const JOB_VARIABLES = ["LSB_JOBID", "LSB_JOBINDEX"];
const PRE_EXEC_VARIABLES = [...JOB_VARIABLES, "LSB_EFFECTIVE_RSRCREQ", "LSB_EXEC_RUSAGE", "LSB_MCPU_HOSTS"];

export function lsfInstallation(asked: AskedSite): Installation {
  const site = { ...asked, account: asked.account ?? "lsfadmin" };
  const { dir, account, settings } = site;
  const names = Object.keys(settings.licences);
  const findGrant = `usher_grant=${shellWord(settings.grantDir)}/$LSB_JOBID
case $LSB_JOBINDEX in "" | 0) ;; *) usher_grant="$usher_grant"\\[$LSB_JOBINDEX\\] ;; esac`;
  return {
    files: [
      settingsFile(site),
      script("esub.usher", esub(site)),
      script("lsf-check", cleanHook(site, "esub", ["SUDO_USER"])),
      script(
        "lsf-pre-exec",
        `case $LSB_EFFECTIVE_RSRCREQ in *rusage*) ;; *) exit 0 ;; esac\n${cleanHook(site, "pre-exec", PRE_EXEC_VARIABLES)}`,
      ),
      { name: "lsf-variables", text: variables(findGrant) },
      script(
        "lsf-post-exec",
        `${findGrant}\n[ -e "$usher_grant" ] || exit 0\n${cleanHook(site, "post-exec", JOB_VARIABLES)}`,
      ),
      script("elim.usher", elim(site)),
      agentUnit(site, "lsfd.service"),
    ],
    steps: `These hooks have not run on LSF itself: try them on one queue first.
On each submission and execution host, with ${dir} in place:
${privateFileSteps(site)}
On each execution host, and on the management host:
  install -d -m 755 -o ${account} ${shellWord(settings.grantDir)}
  and add to /etc/lsf.sudoers, so that every queue's pre-exec and post-exec run as that LSF administrator:
  LSB_PRE_POST_EXEC_USER=${account}
On each submission host, add to /etc/sudoers.d/usher:
  ALL ALL=(${account}) NOPASSWD: ${dir}/lsf-check ""
Copy ${dir}/esub.usher and ${dir}/elim.usher to $LSF_SERVERDIR, and add usher to the list in lsf.conf:
  LSB_ESUB_METHOD="usher"
Declare each licence in the Resource section of lsf.shared, as dynamic:
${names.map((name) => `  ${name} Numeric 15 N (seats that Usher counts)`).join("\n")}
and in the ResourceMap section of lsf.cluster.${settings.cluster}, with no count:
${names.map((name) => `  ${name} [all]`).join("\n")}
Set in each queue of lsb.queues. YOURS is the queue's own command. If it has none, leave out YOURS and the &&, but keep each ";":
  PRE_EXEC = YOURS && ${dir}/lsf-pre-exec
  JOB_STARTER = . ${dir}/lsf-variables; YOURS
  POST_EXEC = ${dir}/lsf-post-exec; YOURS
A start that loses a race for a seat counts as a failed pre-exec, so leave MAX_PREEXEC_RETRY and LOCAL_MAX_PREEXEC_RETRY
generous, in lsb.params, lsb.queues and lsb.applications.
Add to lsb.params, so that a requeued job starts only after its post-exec:
  JOB_INCLUDE_POSTPROC = Y
Run lsadmin reconfig and badmin mbdrestart. Then, on the management host, start the agent and check the whole:
${agentSteps(site)}
`,
  };
}

function cleanHook(site: Site, hook: string, variables: string[]): string {
  const kept = variables.map((name) => `${name}="$${name}" \\\n  `).join("");
  return `# The caller's environment is dropped: with NODE_OPTIONS, say, a job's owner could read the token.
/usr/bin/env -i ${kept}${hookCommand(site, "lsf", hook)}`;
}

function esub({ account, dir }: Site): string {
  return `# Runs as the submitting user, so it has no token: sudo runs the check as the account that has.
grep -qis '^LSB_SUB_RES_REQ=.*rusage' "$LSB_SUB_PARM_FILE" || exit 0
denial=$(sudo -n -u ${account} ${shellWord(`${dir}/lsf-check`)} <"$LSB_SUB_PARM_FILE" 2>/dev/null)
case $? in
  ${CheckStatus.passed} | ${CheckStatus.unchecked}) ;;
  ${CheckStatus.denied})
    printf '%s\\n' "$denial" >&2
    exit "$LSB_SUB_ABORT_VALUE"
    ;;
  *) logger -t usher "The check could not run, so a submission passes unchecked." ;;
esac
exit 0`;
}

/** The job's own shell reads this, so that its command line keeps its meaning: `cd x && y`, `VAR=4 x`, `a; b`. */
function variables(findGrant: string): string {
  return `# Read by the job's shell, which has no token: it takes what the pre-exec left on this host.
${findGrant}
if [ -r "$usher_grant" ]; then
  while IFS= read -r usher_line; do
    case $usher_line in *=*) export "$usher_line" ;; esac
  done <"$usher_grant"
fi
unset usher_grant usher_line
`;
}

function elim({ settings }: Site): string {
  const file = shellWord(countsFile(settings));
  return `# Reports the seats that the agent last wrote. Without a fresh count it sets no bound, and the pre-exec decides.
[ -n "$LSF_RESOURCES" ] || exit "$ELIM_ABORT_VALUE"
while :; do
  if [ -n "$(find ${file} -mmin -10 2>/dev/null)" ]; then cat ${file}; else echo ${shellWord(loadReport(settings, {}))}; fi || exit
  sleep 5
done`;
}
