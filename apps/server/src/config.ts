import { OperatorError } from "./operator-error.ts";
import { SETTINGS, type Setting, variableOf } from "./settings.ts";

type Settings = { [Key in keyof typeof SETTINGS]: ReturnType<(typeof SETTINGS)[Key]["parse"]> };

export interface Config extends Settings {
  /** The zone of rules that speak of days and hours: `TZ`, or else the host's. */
  timeZone: string;
}

/** Flags by their name without the dashes. */
export type Flags = Record<string, string | undefined>;
type Variables = Record<string, string | undefined>;

export function readConfig(flags: Flags, variables: Variables): Config {
  const entries = Object.entries(SETTINGS).map(([key, setting]) => [key, readSetting(setting, flags, variables)]);
  const config: Config = { ...(Object.fromEntries(entries) as Settings), timeZone: readTimeZone(variables.TZ) };
  if (config.adminToken !== undefined && config.adminToken === config.schedulerToken) {
    throw new OperatorError("USHER_ADMIN_TOKEN and USHER_SCHEDULER_TOKEN must differ.");
  }
  if (config.oidcIssuer !== undefined && config.oidcClientId === undefined) {
    throw new OperatorError("USHER_OIDC_ISSUER needs USHER_OIDC_CLIENT_ID as well.");
  }
  return config;
}

function readSetting(setting: Setting<unknown>, flags: Flags, variables: Variables): unknown {
  const flag = flags[setting.name];
  const text = flag || variables[variableOf(setting)] || setting.fallback;
  try {
    return setting.parse(text);
  } catch (error) {
    const source = flag ? `--${setting.name}` : variableOf(setting);
    const given = setting.secret ? "" : `, not "${text}"`;
    throw new OperatorError(`${source} must be ${(error as Error).message}${given}.`);
  }
}

export function readTimeZone(variable: string | undefined): string {
  // POSIX allows a leading colon, and a path in place of a name; the runtime resolves the path.
  const name = variable?.replace(/^:/, "");
  const timeZone = name && !name.startsWith("/") ? name : undefined;
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone ?? "UTC";
  } catch {
    throw new OperatorError(`TZ must be a time zone name such as Europe/Berlin, not "${variable}".`);
  }
}
