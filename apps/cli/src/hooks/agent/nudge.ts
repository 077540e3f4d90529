import type { HookSettings } from "../hook-settings.ts";

// A hook wakes a resting agent by touching the log: the one file that both may write, and that costs nothing to watch.

const { statSync, utimesSync } = process.getBuiltinModule("node:fs");

export function nudgeAgent({ logFile }: HookSettings): void {
  try {
    utimesSync(logFile, new Date(), new Date());
  } catch {
    // The agent still looks before the job's begin time has come, and the doctor reports the log.
  }
}

/** Changes with each nudge. */
export function lastNudge({ logFile }: HookSettings): number | undefined {
  return statSync(logFile, { throwIfNoEntry: false })?.mtimeMs;
}
