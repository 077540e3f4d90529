import { DEFAULT_SETTINGS_FILE, type HookSettings, readSettings, type Scheduler } from "./hook-settings.ts";
import { log, oneLine } from "./host.ts";
import { lsfHooks } from "./lsf/hooks.ts";
import type { Hooks } from "./seats.ts";
import { slurmHooks } from "./slurm/hooks.ts";

const SCHEDULERS: Record<string, Hooks> = { slurm: slurmHooks, lsf: lsfHooks };

const USAGE = `Usage:
${Object.entries(SCHEDULERS)
  .map(([name, hooks]) => `  usher hook ${name} ${Object.keys(hooks).join("|")} [--config FILE]`)
  .join("\n")}
The scheduler runs these through the scripts that "usher hook-config" prints. FILE is ${DEFAULT_SETTINGS_FILE} by default.`;

/** Exits without waiting for the connection to close, since the scheduler is waiting. */
export async function runHook(args: string[]): Promise<void> {
  process.exit(await runNamedHook(args));
}

async function runNamedHook(args: string[]): Promise<number> {
  const [scheduler = "", name = "", flag = "--config", file = DEFAULT_SETTINGS_FILE, ...extra] = args;
  const hooks = Object.hasOwn(SCHEDULERS, scheduler) ? SCHEDULERS[scheduler] : undefined;
  const hook = hooks && Object.hasOwn(hooks, name) ? hooks[name] : undefined;
  if (hook === undefined || flag !== "--config" || extra.length > 0) {
    const askedForHelp = args.includes("--help");
    console[askedForHelp ? "log" : "error"](USAGE);
    return askedForHelp ? 0 : 2;
  }
  let settings: HookSettings | undefined;
  try {
    settings = { ...readSettings(file), scheduler: scheduler as Scheduler };
    return await hook(settings);
  } catch (error) {
    const message = `usher hook ${scheduler} ${name}: ${(error as Error).message}`;
    if (settings) log(settings, message);
    else console.error(oneLine(message));
    return 1;
  }
}
