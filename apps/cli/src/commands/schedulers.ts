import { Argument, type Command, Option } from "commander";
import { urlOption } from "../api-client.ts";
import type { InstallOptions } from "../hooks/config/install-hooks.ts";
import {
  DEFAULT_SETTINGS_FILE,
  SETTING_DEFAULTS as DEFAULTS,
  readSettings,
  type Scheduler,
} from "../hooks/hook-settings.ts";

export function register(program: Command): void {
  // Listed for the help only: usher.ts runs a hook before this program is loaded.
  program.command("hook").description("run by Slurm or LSF; see hook-config");
  program
    .command("hook-config")
    .description("print the scripts and settings that connect Slurm or LSF to Usher")
    .addArgument(new Argument("<scheduler>").choices(["slurm", "lsf"]))
    .requiredOption("--licence <names...>", "the licences that Usher manages, each as NAME or NAME=VENDOR:FEATURE")
    .option("--variable <names...>", "VENDOR=NAME, for a vendor whose programs read a variable of their own")
    .addOption(urlOption())
    .option("--dir <dir>", "where the files will stand", "/etc/usher")
    .option("--write", "write the files there instead of printing them")
    .option("--cluster <name>", "tells this cluster's jobs from another's (default: the scheduler's name for it)")
    .option("--account <user>", "the account that runs the hooks and the agent (default: SlurmUser, or lsfadmin)")
    .addOption(
      new Option("--when-unreachable <action>", "what a licensed job does when Usher cannot be reached")
        .choices(["wait", "start"])
        .default(DEFAULTS.whenUnreachable),
    )
    .option("--timeout <seconds>", "how long a start may take, holds included", `${DEFAULTS.timeoutSeconds}`)
    .option("--submit-timeout <seconds>", "how long a check at submission may take", `${DEFAULTS.submitTimeoutSeconds}`)
    .option("--interval <seconds>", "the agent's pause between rounds", `${DEFAULTS.intervalSeconds}`)
    .option("--log-file <file>", "the log of the hooks and the agent", DEFAULTS.logFile)
    .option("--bin-dir <dir>", "where the scheduler's commands are (default: /usr/bin, or $LSF_BINDIR)")
    .option("--grant-dir <dir>", "LSF: where a job's licence variables wait for its starter", DEFAULTS.grantDir)
    .option("--default-queue <name>", "LSF: the queue of a job that names none", DEFAULTS.defaultQueue)
    .action(async (scheduler: Scheduler, options: InstallOptions): Promise<void> => {
      const { installHooks } = await import("../hooks/config/install-hooks.ts");
      await installHooks(scheduler, options);
    });
  program
    .command("agent")
    .description("run beside Slurm or LSF, so that a job which must wait for a seat simply pends")
    .addArgument(new Argument("[action]", "undo takes back all that a stopped agent did").choices(["undo"]))
    .addOption(configOption())
    .action(async (action: "undo" | undefined, { config }: { config: string }): Promise<void> => {
      const { runAgent, undoAgent } = await import("../hooks/agent/run-agent.ts");
      await (action === "undo" ? undoAgent : runAgent)(readSettings(config));
    });
  program
    .command("doctor")
    .description("check the hooks, the agent and the scheduler's settings, and say what to change")
    .addOption(configOption())
    .action(async ({ config }: { config: string }): Promise<void> => {
      const { runDoctor } = await import("../hooks/doctor/run-doctor.ts");
      await runDoctor(config);
    });
}

function configOption(): Option {
  return new Option("--config <file>", "the settings that hook-config wrote").default(DEFAULT_SETTINGS_FILE);
}
