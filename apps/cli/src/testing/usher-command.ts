import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { type ApiAnswer, type CallOptions, callApi, TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { atEnd, scratchDir } from "@usher/server/testing/scratch.ts";

/** The build, or the installed package that .ci/check-package names. */
export const USHER_BIN =
  process.env.USHER_INSTALLED_BIN ?? fileURLToPath(new URL("../../../../dist/usher.js", import.meta.url));

type Variables = Record<string, string | undefined>;

export interface UsherProcess {
  child: ChildProcessWithoutNullStreams;
  output: { stdout: string; stderr: string };
  exitCode: Promise<number | null>;
}

function start(args: string[], variables: Variables, bin = USHER_BIN): UsherProcess {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("USHER_"));
  const env = { ...Object.fromEntries(inherited), ...variables };
  const child = spawn(process.execPath, [bin, ...args], { env, cwd: tmpdir() });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const exitCode = once(child, "close").then(([code]) => code);
  atEnd(() => child.kill("SIGKILL") && exitCode);
  return { child, output, exitCode };
}

export async function runUsher(args: string[], variables: Variables = {}) {
  const { output, exitCode } = start(args, variables);
  return { code: await exitCode, ...output };
}

export interface Serving extends UsherProcess {
  url: string;
  dataDir: string;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
  /** Calls a path under /api/v1 as an admin. */
  call(method: string, path: string, options?: CallOptions): Promise<ApiAnswer>;
}

/** `usher serve` on a free port, once it is listening. */
export async function serveUsher(args: string[] = [], variables: Variables = {}, bin = USHER_BIN): Promise<Serving> {
  const settings = { USHER_PORT: "0", USHER_DATA: scratchDir(), USHER_ADMIN_TOKEN: TEST_TOKENS.admin, ...variables };
  const running = start(["serve", ...args], settings, bin);
  await Promise.race([once(running.child.stdout, "data"), running.exitCode]);
  const url = /listening on (\S+)/.exec(running.output.stdout)?.[1];
  if (!url) throw new Error(`usher serve did not start:\n${running.output.stderr}`);
  return {
    ...running,
    url,
    dataDir: settings.USHER_DATA,
    stop(signal) {
      running.child.kill(signal);
      return running.exitCode;
    },
    call: (method, path, options) => callApi(method, `${url}/api/v1${path}`, { token: TEST_TOKENS.admin, ...options }),
  };
}

/** Only Linux keeps a process's high-water mark where another can read it. */
export function peakMemoryMb({ child }: UsherProcess): number | undefined {
  if (process.platform !== "linux") return undefined;
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024;
}

export const linkIn = (text: string): string => /\S+\/sign-in#\S+/.exec(text)?.[0] ?? "";
