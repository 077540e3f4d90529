const { readFileSync } = process.getBuiltinModule("node:fs");

export const DEFAULT_SETTINGS_FILE = "/etc/usher/hooks.json";

export type Scheduler = "slurm" | "lsf";

export type HookSettings = {
  scheduler: Scheduler;
  url: string;
  /** Holds the scheduler token. Only the account that runs the hooks may read it. */
  tokenFile: string;
  /** Tells this cluster's job ids from another's. */
  cluster: string;
  /** The licences that Usher manages: the scheduler's name, to `vendor:feature`. */
  licences: Record<string, string>;
  /** A vendor, to the variable that its programs read in place of the usual one. */
  variables: Record<string, string>;
  whenUnreachable: "wait" | "start";
  timeoutSeconds: number;
  submitTimeoutSeconds: number;
  /** The agent's pause between rounds. */
  intervalSeconds: number;
  logFile: string;
  /** Where the scheduler's commands are, and what they need in their environment. */
  binDir: string;
  environment: Record<string, string>;
  /** LSF only: where the pre-exec leaves a job's variables for the job starter, and the agent its own files. */
  grantDir: string;
  /** LSF only: the queue of a job that names none. */
  defaultQueue: string;
  /** LSF only: the licences that the site reserves for each task or host, not once for a job. */
  countedPer: Record<string, "task" | "host">;
};

export const SETTING_DEFAULTS = {
  scheduler: "slurm",
  variables: {},
  whenUnreachable: "wait",
  timeoutSeconds: 30,
  submitTimeoutSeconds: 2,
  intervalSeconds: 0.5,
  logFile: "/var/log/usher-hooks.log",
  binDir: "/usr/bin",
  environment: {},
  grantDir: "/var/lib/usher-grants",
  defaultQueue: "normal",
  countedPer: {},
} satisfies Partial<HookSettings>;

type Check = [wanted: string, holds: (value: unknown) => boolean];

const text = (wanted: string, pattern: RegExp): Check => [
  wanted,
  (value) => typeof value === "string" && pattern.test(value),
];
const eachValue = ([wanted, holds]: Check): Check => [
  `an object whose values are each ${wanted}`,
  (value) => value instanceof Object && !Array.isArray(value) && Object.values(value).every(holds),
];
const PATH = text("an absolute path", /^\/[^\n]*$/);
const SECONDS: Check = [
  "a number of seconds above 0, up to 3600",
  (value) => typeof value === "number" && value > 0 && value <= 3600,
];

// Checked by hand, since loading a schema library would take longer than the rest of a hook.
const CHECKS: Record<keyof HookSettings, Check> = {
  scheduler: text('"slurm" or "lsf"', /^(slurm|lsf)$/),
  url: ["an http:// or https:// address", (value) => /^https?:\/\//.test(`${value}`) && URL.canParse(`${value}`)],
  tokenFile: PATH,
  cluster: text("a name of letters, digits, dots, dashes and underscores", /^[\w.-]{1,64}$/),
  licences: eachValue(text("vendor:feature", /^[^:\s]+:\S+$/)),
  variables: eachValue(text("the name of a variable", /^[A-Za-z_]\w*$/)),
  whenUnreachable: text('"wait" or "start"', /^(wait|start)$/),
  timeoutSeconds: SECONDS,
  submitTimeoutSeconds: SECONDS,
  intervalSeconds: SECONDS,
  logFile: PATH,
  binDir: PATH,
  environment: eachValue(text("text", /^[^\n]*$/)),
  grantDir: PATH,
  defaultQueue: text("a queue name", /^\S+$/),
  countedPer: eachValue(text('"task" or "host"', /^(task|host)$/)),
};

export function checkSettings(given: object): HookSettings {
  const settings: Record<string, unknown> = { ...SETTING_DEFAULTS, ...given };
  const unknown = Object.keys(settings).find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not a setting. Use ${Object.keys(CHECKS).join(", ")}.`);
  for (const [name, [wanted, holds]] of Object.entries(CHECKS)) {
    if (!holds(settings[name])) throw new Error(`"${name}" must be ${wanted}.`);
  }
  return settings as HookSettings;
}

export function readSettings(file: string): HookSettings {
  try {
    return checkSettings(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
}
