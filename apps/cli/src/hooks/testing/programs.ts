import { type ExecFileOptions, execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

export type Ran = { status: number | string; stdout: string; stderr: string };

export function run(file: string, args: string[] = [], options: ExecFileOptions = {}): Promise<Ran> {
  return new Promise((resolve) => {
    const child = execFile(file, args, { maxBuffer: 2 ** 28, ...options, encoding: "utf8" }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin?.end();
  });
}

export async function until(check: () => unknown, timeoutMs = 150_000): Promise<void> {
  const failure = new Error(`This never held: ${check}`);
  for (const deadline = Date.now() + timeoutMs; !(await check()); await sleep(300)) {
    if (Date.now() > deadline) throw failure;
  }
}
