import { DAY_MS } from "@usher/engine/basics";
import { MANAGERS, type StatusProgram } from "@usher/importers/managers";
import envPaths from "env-paths";

/** One setting: `--some-flag`, or else the variable `USHER_SOME_FLAG`, or else the default. */
export interface Setting<T> {
  name: string;
  /** What `--help` shows after the flag. A setting without one is a switch. */
  argument?: string;
  /** Secrets have no flag, because every user of a host can read its command lines. */
  secret?: true;
  help: string;
  fallback: string;
  /** Throws an error whose message says what was expected. */
  parse(text: string): T;
}

const SECOND = 1000;

function refuse(expected: string): never {
  throw new Error(expected);
}

const plain = (text: string): string => text;

const optional =
  <T>(parse: (text: string) => T) =>
  (text: string): T | undefined =>
    text === "" ? undefined : parse(text);

const whole =
  (min: number, max: number) =>
  (text: string): number =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max
      ? Number(text)
      : refuse(`a whole number from ${min} to ${max}`);

const duration =
  (unitMs: number, max: number) =>
  (text: string): number =>
    /^\d+(\.\d+)?$/.test(text) && Number(text) > 0 && Number(text) <= max
      ? Math.ceil(Number(text) * unitMs)
      : refuse(`a number above 0 and up to ${max}`);

const oneOf =
  <const T extends string>(...choices: T[]) =>
  (text: string): T =>
    choices.find((choice) => choice === text.toLowerCase()) ?? refuse(`one of ${choices.join(", ")}`);

const onOff = (text: string): boolean =>
  ["1", "true", "yes", "on"].includes(oneOf("1", "0", "true", "false", "yes", "no", "on", "off")(text));

function webAddress(text: string): URL {
  return /^https?:\/\//.test(text) && URL.canParse(text) ? new URL(text) : refuse("an http:// or https:// address");
}

function origin(text: string): string {
  const address = webAddress(text);
  return address.pathname === "/" ? address.origin : refuse("an address without a path");
}

function issuer(text: string): string {
  const { protocol, hostname } = webAddress(text);
  const safe = protocol === "https:" || ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
  return safe ? text : refuse("an https:// address, unless it is on loopback");
}

const postgresUrl = (text: string): string => (/^postgres(ql)?:\/\//.test(text) ? text : refuse("a postgres:// URL"));

const bearer = (text: string): string =>
  /^[!-~]+$/.test(text.trim()) ? text.trim() : refuse("printable ASCII without spaces");

const list = (text: string): string[] => text.split(",").flatMap((item) => item.trim() || []);

const define = <T>(
  name: string,
  argument: string | undefined,
  fallback: string,
  parse: (text: string) => T,
  help: string,
): Setting<T> => ({ name, argument, fallback, parse, help });

const seconds = (name: string, fallback: number, help: string): Setting<number> =>
  define(name, "seconds", String(fallback), duration(SECOND, 2_000_000), help);

const secret = <T>(name: string, parse: (text: string) => T, help: string): Setting<T | undefined> => ({
  ...define(name, "value", "", optional(parse), help),
  secret: true,
});

const statusPrograms = Object.fromEntries(
  Object.values(MANAGERS).map(({ name, program }) => [
    `${program}Path`,
    define(
      program.toLowerCase().replace("_", "-"),
      "path",
      "",
      optional(plain),
      `${program} program, to poll ${name} servers`,
    ),
  ]),
) as Record<`${StatusProgram}Path`, Setting<string | undefined>>;

// biome-ignore format: one setting a line reads as a table
export const SETTINGS = {
  port: define("port", "port", "8100", whole(0, 65_535), "port to listen on; 0 picks a free one"),
  host: define("host", "address", "127.0.0.1", plain, "address to listen on"),
  dataDir: define("data", "dir", envPaths("usher", { suffix: "" }).data, plain, "directory of the SQLite store"),
  demo: define("demo", undefined, "0", onOff, "put sample pools and rules into an empty store"),
  publicUrl: define("public-url", "url", "", optional(origin), "address that people use, when it is a proxy's"),
  trustProxy: define("trust-proxy", undefined, "0", onOff, "take the caller's address from X-Forwarded-For"),
  publicRead: define("public-read", undefined, "0", onOff, "let anyone read the applied rules and /stats"),
  printLink: define("print-link", "on|off", "on", onOff, "print a sign-in link at start"),
  logLevel: define("log-level", "level", "info", oneOf("debug", "info", "warn", "error", "silent"), "debug logs every request"),
  hookTimeoutMs: seconds("hook-timeout", 30, "how long the scheduler hooks wait for an answer"),
  admissionExpiryMs: seconds("admission-expiry", 3600, "how long an admission that is never dispatched keeps its seats"),
  jobLeaseMs: seconds("job-lease", 86_400, "how long polls may show no checkout for a started admission that names no job"),
  trafficRetentionMs: define("traffic-retention", "days", "30", duration(DAY_MS, 3650), "how long decisions are kept"),
  historyRetentionMs: define("history-retention", "days", "400", duration(DAY_MS, 3650), "how long the record of who held which seats is kept"),
  recordNames: define("record-names", "on|off", "on", onOff, "record the user and host of each outside checkout"),
  overtakeMs: define("overtake", "seconds", "1800", (text) => whole(0, 2_000_000)(text) * SECOND, "how long smaller jobs may overtake a waiting one"),
  requireApproval: define("require-approval", undefined, "0", onOff, "change the policy only by approved proposals"),
  ...statusPrograms,
  pollIntervalMs: seconds("poll-interval", 60, "time between polls of a licence server whose seats no job waits for"),
  pollTimeoutMs: seconds("poll-timeout", 20, "how long one poll may take"),
  simulationRuns: define("simulation-runs", "count", "2", whole(1, 64), "simulations that may run at once"),
  oidcIssuer: define("oidc-issuer", "url", "", optional(issuer), "OpenID Connect provider"),
  oidcClientId: define("oidc-client-id", "id", "", optional(plain), "Usher's client id at the provider"),
  oidcScopes: define("oidc-scopes", "scopes", "openid profile email", plain, "scopes to ask the provider for"),
  oidcGroupsClaim: define("oidc-groups-claim", "claim", "groups", plain, "claim that lists a person's groups"),
  oidcAdmins: define("oidc-admins", "groups", "", list, "groups whose members are admins, separated by commas"),
  oidcEditors: define("oidc-editors", "groups", "", list, "groups whose members are editors"),
  oidcViewers: define("oidc-viewers", "groups", "", list, "groups whose members are viewers; * is everyone"),
  oidcClientSecret: secret("oidc-client-secret", plain, "Usher's client secret at the provider"),
  databaseUrl: secret("database-url", postgresUrl, "PostgreSQL database to use in place of SQLite"),
  webhookUrl: secret("webhook-url", (text) => webAddress(text).href, "where to announce what needs attention"),
  adminToken: secret("admin-token", bearer, "a bearer token with the admin role"),
  schedulerToken: secret("scheduler-token", bearer, "a bearer token for /admissions only"),
} satisfies Record<string, Setting<unknown>>;

export function variableOf(setting: Setting<unknown>): string {
  return `USHER_${setting.name.toUpperCase().replaceAll("-", "_")}`;
}
