import { spawn } from "node:child_process";
import { basename } from "node:path";
import type { Translated } from "../live/poll.ts";
import { reason } from "./messages.ts";
import type { Command } from "./targets.ts";

export type Run = { output: Buffer } | { error: Translated };

interface RunLimits {
  timeoutMs: number;
  outputMb: number;
  signal: AbortSignal;
}

/** Usher's tokens and database password are no business of the program's. */
function withoutSecrets(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !/^(?:USHER_|PG)/.test(name)));
}

/**
 * Runs a program without a shell, and gives its output followed by its errors. The exit status is not looked at:
 * lmutil may exit with 0 when a server is down, so only the text tells.
 */
export function runProgram({ program, args, input }: Command, limits: RunLimits): Promise<Run> {
  const name = basename(program);
  const cannotRun = ({ code, message }: NodeJS.ErrnoException): Run => ({
    error: reason((words) => words.cannotRun(name, code ?? message)),
  });
  // `spawn` throws for some bad paths, and emits an error for others.
  return new Promise<Run>((resolve) => {
    // A process group of its own, so that ending a site's wrapper script also ends the lmutil that it started.
    const child = spawn(program, args, {
      detached: true,
      stdio: ["pipe", "pipe", "pipe"],
      env: withoutSecrets(process.env),
    });
    // A program that reads none of it, or never started, has closed the pipe.
    child.stdin?.on("error", () => {}).end(input);
    const chunks: Record<"stdout" | "stderr", Buffer[]> = { stdout: [], stderr: [] };
    let size = 0;

    function settle(result: Run): void {
      clearTimeout(timer);
      limits.signal.removeEventListener("abort", stop);
      resolve(result);
    }
    function giveUp(error: Translated): void {
      settle({ error });
      child.stdout?.destroy();
      child.stderr?.destroy();
      try {
        if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The whole group has ended already.
      }
    }
    const stop = (): void => giveUp(reason((words) => words.killed(name, "SIGKILL")));
    const timer = setTimeout(
      () => giveUp(reason((words) => words.timedOut(name, limits.timeoutMs / 1000))),
      limits.timeoutMs,
    );
    limits.signal.addEventListener("abort", stop);

    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= limits.outputMb * 2 ** 20) chunks[stream].push(chunk);
        else giveUp(reason((words) => words.tooMuchOutput(name, limits.outputMb)));
      });
    }
    child.on("error", (error) => settle(cannotRun(error)));
    child.on("close", (_status, signal) => {
      if (signal) settle({ error: reason((words) => words.killed(name, signal)) });
      else settle({ output: Buffer.concat([...chunks.stdout, Buffer.from("\n"), ...chunks.stderr]) });
    });
  }).catch(cannotRun);
}
