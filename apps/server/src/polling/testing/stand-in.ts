import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "../../testing/scratch.ts";

/** A program in place of lmutil or rlmutil, which records its arguments and then runs whatever script it was last given. */
export function standIn(script = "") {
  const dir = scratchDir();
  const path = join(dir, "licence util");
  writeFileSync(path, `#!/bin/sh\ncd '${dir}'\necho "$*" >> calls\n. ./script\n`, { mode: 0o755 });
  const read = (name: string) => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), "utf8") : "");
  function does(text: string) {
    writeFileSync(join(dir, "next"), text);
    renameSync(join(dir, "next"), join(dir, "script"));
  }
  does(script);
  return { path, does, read, calls: () => read("calls").split("\n").filter(Boolean) };
}

/** In a container, an orphan that has ended may stay in the process table, with no command line. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc/self") || readFileSync(`/proc/${pid}/cmdline`).length > 0;
  } catch {
    return false;
  }
}

export const printing = (text: string) => `cat <<'END'\n${text}\nEND\n`;
