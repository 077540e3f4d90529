import { chmodSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { connect } from "../../api-client.ts";
import { checkSettings, SETTING_DEFAULTS } from "../hook-settings.ts";
import type { Installation } from "./installation.ts";
import { lsfInstallation } from "./lsf-installation.ts";
import { slurmInstallation } from "./slurm-installation.ts";

export type InstallOptions = {
  url: string;
  licence: string[];
  dir: string;
  cluster: string;
  whenUnreachable: string;
  timeout: string;
  submitTimeout: string;
  logFile: string;
  grantDir: string;
  defaultQueue: string;
  account?: string;
  binDir?: string;
  write?: boolean;
};

const SCHEDULERS = {
  slurm: { install: slurmInstallation, account: "slurm", variables: ["SLURM_CONF"] },
  lsf: { install: lsfInstallation, account: "lsfadmin", variables: ["LSF_ENVDIR", "LSF_SERVERDIR", "LSF_LIBDIR"] },
};
export type Scheduler = keyof typeof SCHEDULERS;

/** Prints the files and the remaining steps; with `write`, writes the files and prints only the steps. */
export async function installHooks(scheduler: Scheduler, options: InstallOptions): Promise<void> {
  const { install, variables, account: usualAccount } = SCHEDULERS[scheduler];
  const { account = usualAccount, url, cluster, whenUnreachable, logFile, grantDir, defaultQueue } = options;
  const dir = resolve(options.dir);
  // Both go into slurm.conf, sudoers and cron, each of which quotes in its own way.
  if (!/^[\w./+-]+$/.test(dir)) throw new Error("--dir may hold only letters, digits and . / _ + -");
  if (!/^\w[\w.-]*$/.test(account)) throw new Error(`"${account}" is not an account name.`);
  const settings = checkSettings({
    url,
    tokenFile: `${dir}/scheduler-token`,
    cluster,
    whenUnreachable,
    timeoutSeconds: Number(options.timeout),
    submitTimeoutSeconds: Number(options.submitTimeout),
    logFile,
    grantDir,
    defaultQueue,
    binDir: options.binDir ?? (scheduler === "lsf" ? process.env.LSF_BINDIR : undefined) ?? SETTING_DEFAULTS.binDir,
    environment: Object.fromEntries(Object.entries(process.env).filter(([name]) => variables.includes(name))),
    licences: await mapLicences(options.licence, url),
  });
  const command = [process.execPath, ...process.execArgv, realpathSync(process.argv[1] as string)];
  const installation = install({ settings, dir, account, command });
  if (options.write) writeFiles(dir, installation);
  else for (const { name, text } of installation.files) console.log(`==> ${dir}/${name} <==\n${text}`);
  console.log(`==> ${options.write ? `The files are in ${dir}. Next` : "Then"} <==\n${installation.steps}`);
}

function writeFiles(dir: string, { files }: Installation): void {
  mkdirSync(dir, { recursive: true });
  for (const { name, text, executable } of files) {
    writeFileSync(`${dir}/${name}`, text);
    chmodSync(`${dir}/${name}`, executable ? 0o755 : 0o644);
  }
}

/** `name=vendor:feature` stands as it is. For a bare name, Usher is asked which pool it means. */
async function mapLicences(given: string[], url: string): Promise<Record<string, string>> {
  const pairs = given.filter((item) => item.includes("=")).map((item) => item.split(/=(.*)/, 2));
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
