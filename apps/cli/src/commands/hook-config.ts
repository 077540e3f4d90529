import { Argument, type Command, Option } from "commander";
import { urlOption } from "../api-client.ts";
import type { InstallOptions, Scheduler } from "../hooks/config/install-hooks.ts";
import { SETTING_DEFAULTS as DEFAULTS } from "../hooks/hook-settings.ts";

export function register(program: Command): void {
  // Listed for the help only: usher.ts runs a hook before this program is loaded.
  program.command("hook").description("run by Slurm or LSF; see hook-config");
  program
    .command("hook-config")
    .description("print the scripts and settings that connect Slurm or LSF to Usher")
    .addArgument(new Argument("<scheduler>").choices(["slurm", "lsf"]))
    .requiredOption("--licence <names...>", "the licences that Usher manages, each as NAME or NAME=VENDOR:FEATURE")
    .addOption(urlOption())
    .option("--dir <dir>", "where the files will stand", "/etc/usher")
    .option("--write", "write the files there instead of printing them")
    .option("--cluster <name>", "tells this cluster's jobs from another's (default: the scheduler's name for it)")
    .option("--account <user>", "the account that runs the hooks (default: slurm or lsfadmin)")
    .addOption(
      new Option("--when-unreachable <action>", "what a licensed job does when Usher cannot be reached")
        .choices(["wait", "start"])
        .default(DEFAULTS.whenUnreachable),
    )
    .option("--timeout <seconds>", "how long a start may take, holds included", `${DEFAULTS.timeoutSeconds}`)
    .option("--submit-timeout <seconds>", "how long a check at submission may take", `${DEFAULTS.submitTimeoutSeconds}`)
    .option("--log-file <file>", "the hooks' log", DEFAULTS.logFile)
    .option("--bin-dir <dir>", "where the scheduler's commands are (default: /usr/bin, or $LSF_BINDIR)")
    .option("--grant-dir <dir>", "LSF: where a job's licence variables wait for its starter", DEFAULTS.grantDir)
    .option("--default-queue <name>", "LSF: the queue of a job that names none", DEFAULTS.defaultQueue)
    .action(async (scheduler: Scheduler, options: InstallOptions): Promise<void> => {
      const { installHooks } = await import("../hooks/config/install-hooks.ts");
      await installHooks(scheduler, options);
    });
}
