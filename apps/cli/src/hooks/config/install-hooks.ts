import { chmodSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { connect } from "../../api-client.ts";
import { checkSettings, type Scheduler, SETTING_DEFAULTS } from "../hook-settings.ts";
import { runSchedulerCommand, type SchedulerAccess } from "../host.ts";
import { readCountedPer } from "../lsf/configuration.ts";
import { lsfInstallation } from "../lsf/installation.ts";
import { slurmInstallation } from "../slurm/installation.ts";
import type { Installation } from "./installation.ts";

export type InstallOptions = {
  url: string;
  licence: string[];
  variable?: string[];
  dir: string;
  whenUnreachable: string;
  timeout: string;
  submitTimeout: string;
  interval: string;
  logFile: string;
  grantDir: string;
  defaultQueue: string;
  cluster?: string;
  account?: string;
  binDir?: string;
  write?: boolean;
};

const SCHEDULERS = {
  slurm: {
    install: slurmInstallation,
    variables: ["SLURM_CONF"],
    identity: ["scontrol", "show", "config"],
  },
  lsf: {
    install: lsfInstallation,
    variables: ["LSF_ENVDIR", "LSF_SERVERDIR", "LSF_LIBDIR"],
    identity: ["lsid"],
  },
};

/** Prints the files and the remaining steps; with `write`, writes the files and prints only the steps. */
export async function installHooks(scheduler: Scheduler, options: InstallOptions): Promise<void> {
  const { install, variables } = SCHEDULERS[scheduler];
  const { account, url, whenUnreachable, logFile, grantDir, defaultQueue } = options;
  const dir = resolve(options.dir);
  // It and the account go into slurm.conf, sudoers and Lua, each of which quotes in its own way.
  if (!/^[\w./+-]+$/.test(dir)) throw new Error("--dir may hold only letters, digits and . / _ + -");
  const access = {
    binDir: options.binDir ?? (scheduler === "lsf" ? process.env.LSF_BINDIR : undefined) ?? SETTING_DEFAULTS.binDir,
    environment: Object.fromEntries(variablesNamed(variables)),
  };
  if (account !== undefined && !/^\w[\w.-]*$/.test(account)) throw new Error(`"${account}" is not an account name.`);
  const settings = checkSettings({
    scheduler,
    url,
    tokenFile: `${dir}/scheduler-token`,
    cluster: options.cluster ?? askClusterName(scheduler, access),
    whenUnreachable,
    timeoutSeconds: Number(options.timeout),
    submitTimeoutSeconds: Number(options.submitTimeout),
    intervalSeconds: Number(options.interval),
    logFile,
    grantDir,
    defaultQueue,
    ...access,
    licences: await mapLicences(options.licence, url),
    variables: Object.fromEntries((options.variable ?? []).map(splitPair)),
  });
  if (scheduler === "lsf") settings.countedPer = readCountedPer(settings);
  const installation = install({
    settings,
    dir,
    account,
    command: program("hook.cjs"),
    usherCommand: program("usher.js"),
  });
  if (options.write) writeFiles(dir, installation);
  else for (const { name, text } of installation.files) console.log(`==> ${dir}/${name} <==\n${text}`);
  console.log(`==> ${options.write ? `The files are in ${dir}. Next` : "Then"} <==\n${installation.steps}`);
}

function variablesNamed(names: string[]): [string, string][] {
  return names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
}

/** There is no fixed default: two clusters under one name would release each other's jobs. */
function askClusterName(scheduler: Scheduler, access: SchedulerAccess): string {
  const [command, ...args] = SCHEDULERS[scheduler].identity as [string, ...string[]];
  try {
    const name = /^(?:ClusterName\s*=|My cluster name is) (\S+)/m.exec(
      runSchedulerCommand(access, command, ...args),
    )?.[1];
    if (name === undefined) throw new Error(`${command} did not tell it`);
    return name;
  } catch (error) {
    throw new Error(`Give the cluster's name with --cluster. It could not be looked up: ${(error as Error).message}`);
  }
}

/** `usher.js`, or `hook.cjs` beside it: a build of the hooks alone, which starts sooner. */
function program(file: string): string[] {
  const words = [process.execPath, join(dirname(realpathSync(process.argv[1] as string)), file)];
  const [trust] = variablesNamed(["NODE_EXTRA_CA_CERTS"]);
  return trust ? ["/usr/bin/env", trust.join("="), ...words] : words;
}

function writeFiles(dir: string, { files }: Installation): void {
  mkdirSync(dir, { recursive: true });
  for (const { name, text, executable } of files) {
    writeFileSync(`${dir}/${name}`, text);
    chmodSync(`${dir}/${name}`, executable ? 0o755 : 0o644);
  }
}

function splitPair(item: string): string[] {
  return item.split(/=(.*)/, 2);
}

/** `name=vendor:feature` stands as it is. For a bare name, Usher is asked which pool it means. */
async function mapLicences(given: string[], url: string): Promise<Record<string, string>> {
  const pairs = given.filter((item) => item.includes("=")).map(splitPair);
  const odd = given.find((item) => /[*,|]/.test(item));
  if (odd !== undefined) {
    throw new Error(
      `--licence ${odd}: write NAME=VENDOR:FEATURE, with spaces between licences. For one that takes several tokens, give its pool "draws" in Usher.`,
    );
  }
  const names = given.filter((item) => !item.includes("="));
  return Object.fromEntries(names.length === 0 ? pairs : [...pairs, ...(await resolveNames(names, url))]);
}

async function resolveNames(names: string[], url: string): Promise<string[][]> {
  type Resolved = { licences: { name: string; pools: { vendor: string; feature: string }[] }[] };
  const remedy = (name: string): string => `Write --licence ${name}=VENDOR:FEATURE.`;
  const answer = await connect(url)("POST", "/admissions/resolve", { body: { names } });
  return ((await answer.json()) as Resolved).licences.map(({ name, pools }) => {
    const [pool, ...others] = pools.map(({ vendor, feature }) => `${vendor}:${feature}`);
    if (pool === undefined) throw new Error(`Usher has no pool called "${name}". ${remedy(name)}`);
    if (others.length > 0) throw new Error(`"${name}" could be ${[pool, ...others].join(" or ")}. ${remedy(name)}`);
    return [name, pool];
  });
}
