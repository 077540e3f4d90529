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

const JOB_VARIABLES = ["LSB_JOBID", "LSB_JOBINDEX"];
const PRE_EXEC_VARIABLES = [
  ...JOB_VARIABLES,
  "LSB_EFFECTIVE_RSRCREQ",
  "LSB_EXEC_RUSAGE",
  "LSB_MCPU_HOSTS",
  "LSB_EXIT_PRE_ABORT",
];

export function lsfInstallation(site: Site): Installation {
  const { dir, account, settings } = site;
  const findGrant = `grant=${shellWord(settings.grantDir)}/$LSB_JOBID
case $LSB_JOBINDEX in "" | 0) ;; *) grant="$grant"\\[$LSB_JOBINDEX\\] ;; esac`;
  return {
    files: [
      settingsFile(site),
      script("esub.usher", esub(site)),
      script("lsf-check", cleanHook(site, "esub", ["SUDO_USER"])),
      script(
        "lsf-pre-exec",
        `case $LSB_EFFECTIVE_RSRCREQ in *rusage*) ;; *) exit 0 ;; esac\n${cleanHook(site, "pre-exec", PRE_EXEC_VARIABLES)}`,
      ),
      script("lsf-starter", starter(findGrant)),
      script(
        "lsf-post-exec",
        `${findGrant}\n[ -e "$grant" ] || exit 0\n${cleanHook(site, "post-exec", JOB_VARIABLES)}`,
      ),
      script("lsf-reconcile", cleanHook(site, "reconcile", [])),
    ],
    steps: `These hooks have not run on LSF itself: try them on one queue first.
On each submission and execution host, with ${dir} in place:
${privateFileSteps(site)}
On each execution host:
  install -d -m 755 -o ${account} ${shellWord(settings.grantDir)}
  and add to /etc/lsf.sudoers, so that every queue's pre-exec and post-exec run as that LSF administrator:
  LSB_PRE_POST_EXEC_USER=${account}
On each submission host, add to /etc/sudoers.d/usher:
  ALL ALL=(${account}) NOPASSWD: ${dir}/lsf-check ""
Copy ${dir}/esub.usher to $LSF_SERVERDIR, and add to lsf.conf:
  LSB_ESUB_METHOD="usher"
Add to each queue in lsb.queues. Every wait for a seat counts as a failed pre-exec, hence the high limit:
  PRE_EXEC = ${dir}/lsf-pre-exec
  JOB_STARTER = ${dir}/lsf-starter
  POST_EXEC = ${dir}/lsf-post-exec
  MAX_PREEXEC_RETRY = 1000000
Add to lsb.params, so that a requeued job starts only after its post-exec, then run badmin reconfig:
  JOB_INCLUDE_POSTPROC = Y
Add to /etc/cron.d/usher on the management host, to free the seats of jobs that vanish:
  * * * * * ${account} ${dir}/lsf-reconcile 2>/dev/null
`,
  };
}

function cleanHook(site: Site, hook: string, variables: string[]): string {
  const kept = variables.map((name) => `${name}="$${name}" \\\n  `).join("");
  return `# The caller's environment is dropped: with NODE_OPTIONS, say, a job's owner could read the token.
exec /usr/bin/env -i ${kept}${hookCommand(site, "lsf", hook)}`;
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

function starter(findGrant: string): string {
  return `# Runs as the job's owner, so it has no token: it reads what the pre-exec left on this host.
${findGrant}
if [ -r "$grant" ]; then
  while IFS= read -r line; do
    case $line in *=*) export "$line" ;; esac
  done <"$grant"
fi
exec "$@"`;
}
