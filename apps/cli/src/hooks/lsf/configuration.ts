import { existsSync, readFileSync } from "node:fs";
import type { HookSettings } from "../hook-settings.ts";

/** Without its comments, and with continued lines joined. Empty where LSF's files are not on this host. */
function readLsfFile(file: string): string {
  return existsSync(file)
    ? readFileSync(file, "utf8")
        .replace(/#.*/g, "")
        .replace(/\\\r?\n/g, " ")
    : "";
}

/** The values of every `NAME = value` line. */
export function parameterValues(text: string, name: string): string[] {
  return Array.from(
    text.matchAll(new RegExp(`^\\s*${name}\\s*=[ \\t]*"?(.*?)"?\\s*$`, "gim")),
    ([, value = ""]) => value,
  );
}

/** The rows of a table between `Begin NAME` and `End NAME`, each as its words. */
export function sectionRows(text: string, name: string): string[][] {
  const sections = text.matchAll(new RegExp(`^\\s*Begin\\s+${name}\\s*$([^]*?)^\\s*End\\s+${name}\\s*$`, "gim"));
  return Array.from(sections, ([, body = ""]) => body.trim().split("\n").slice(1))
    .flat()
    .map((row) => row.trim().split(/\s+/));
}

/** `lsf.conf`, `lsf.shared`, or one of the cluster's `lsb.*` files. */
export function readConfigurationFile({ environment, cluster }: HookSettings, name: string): string {
  const envDir = environment.LSF_ENVDIR ?? "/etc";
  const conf = readLsfFile(`${envDir}/lsf.conf`);
  if (name === "lsf.conf") return conf;
  const confDir = parameterValues(conf, "LSF_CONFDIR")[0] ?? envDir;
  const batchDir = parameterValues(conf, "LSB_CONFDIR")[0] ?? `${confDir}/lsbatch`;
  return readLsfFile(name.startsWith("lsb.") ? `${batchDir}/${cluster}/configdir/${name}` : `${confDir}/${name}`);
}

/** ReservationUsage in lsb.resources decides, and RESOURCE_RESERVE_PER_TASK in lsb.params for the rest. */
export function readCountedPer(settings: HookSettings): HookSettings["countedPer"] {
  const rows = sectionRows(readConfigurationFile(settings, "lsb.resources"), "ReservationUsage");
  const [perTask = ""] = parameterValues(
    readConfigurationFile(settings, "lsb.params"),
    "RESOURCE_RESERVE_PER_(?:TASK|SLOT)",
  );
  const countedPer: HookSettings["countedPer"] = {};
  for (const licence of Object.keys(settings.licences)) {
    const [name = licence, method = /^y/i.test(perTask) ? "PER_TASK" : "PER_JOB"] =
      rows.find(([resource]) => resource?.toLowerCase() === licence.toLowerCase()) ?? [];
    if (/^PER_(TASK|SLOT)$/i.test(method)) countedPer[name] = "task";
    if (/^PER_HOST$/i.test(method)) countedPer[name] = "host";
  }
  return countedPer;
}
