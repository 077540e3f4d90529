import type { HookSettings } from "./hook-settings.ts";

export type AccountIds = { uid: number; gid: number };
/** With `runAs`, which needs root, commands run as that account. */
export type SchedulerAccess = Pick<HookSettings, "binDir" | "environment"> & { runAs?: AccountIds };

// Hooks take Node's modules with getBuiltinModule, when they need them: an import would load each one, whole, for every job.
const COMMAND_TIMEOUT_MS = 30_000;

type Ran = { output: string; failure?: string };

/** Runs a program without a shell, and with none of the hook's own environment. Waiting for it spares loading streams. */
function run(file: string, args: string[], env: Record<string, string>, runAs?: AccountIds): Ran {
  const { status, stdout, stderr, error } = process
    .getBuiltinModule("node:child_process")
    .spawnSync(file, args, { env, ...runAs, encoding: "utf8", timeout: COMMAND_TIMEOUT_MS, maxBuffer: 2 ** 28 });
  const failure = status === 0 ? undefined : `${file} failed: ${error?.message ?? (stderr.trim() || stdout.trim())}`;
  return { output: stdout ?? "", failure };
}

export function runSchedulerCommand(settings: SchedulerAccess, name: string, ...args: string[]): string {
  const { output, failure } = run(`${settings.binDir}/${name}`, args, settings.environment, settings.runAs);
  if (failure) throw new Error(failure);
  return output;
}

/** For a command whose failure is no reason to stop. */
export function trySchedulerCommand(settings: HookSettings, name: string, ...args: string[]): boolean {
  const { failure } = run(`${settings.binDir}/${name}`, args, settings.environment);
  if (failure) log(settings, failure);
  return failure === undefined;
}

export function lookUpGroups(user: string): string[] {
  const { output, failure } = run("/usr/bin/id", ["-Gnz", "--", user], {});
  // `id` also fails when one group has no name, and then still lists them all.
  if (failure && output === "") throw new Error(failure);
  return output.split("\0").filter(Boolean);
}

export function lookUpAccount(name: string): AccountIds | undefined {
  const [, , uid, gid] = run("/usr/bin/getent", ["passwd", "--", name], {}).output.split(":");
  return uid ? { uid: Number(uid), gid: Number(gid) } : undefined;
}

/**
 * IPv4 where the host has both. `getent` answers in half the time that Node's own resolver takes to start.
 * Without an address, Usher makes the job wait if a rule needs one.
 */
export function lookUpAddress(host: string): string | undefined {
  const { output } = run("/usr/bin/getent", ["ahosts", "--", host], {});
  const addresses = output.match(/^\S+/gm) ?? [];
  return addresses.find((address) => !address.includes(":")) ?? addresses[0];
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Without the characters that would steer a terminal, or turn the text around. */
export function oneLine(text: string): string {
  return text.replace(/[ \p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " ").trim();
}

/** Schedulers discard what most hooks print, so each line also goes to the log file. */
export function log(settings: HookSettings, message: string): void {
  const { appendFileSync, writeSync } = process.getBuiltinModule("node:fs");
  const line = `${new Date().toISOString()} ${oneLine(message)}\n`;
  writeSync(2, line);
  try {
    appendFileSync(settings.logFile, line);
  } catch (error) {
    writeSync(2, `Cannot write the log: ${(error as Error).message}\n`);
  }
}
