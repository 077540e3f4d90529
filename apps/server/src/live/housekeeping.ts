import type { Core } from "../core.ts";

const TICK_MS = 1000;

export interface Chore {
  /** For the log, as in "could not …". */
  what: string;
  /** How long after start-up it first runs; by default at the first tick. */
  firstAfterMs?: number;
  everyMs: number;
  /** Brings it forward. */
  isUrgent?(): boolean;
  run(): Promise<void>;
}

export interface Housekeeping {
  /** Does now what the next tick would, or else every chore, and resolves when none is running. */
  run(which: "due" | "all"): Promise<void>;
  close(): Promise<void>;
}

/** Runs each chore at its own pace by the server's clock, and never twice at once. */
export function startHousekeeping({ log, now, stopping }: Core, chores: readonly Chore[]): Housekeeping {
  const lastRuns = new Map(chores.map((chore) => [chore, now() - chore.everyMs + (chore.firstAfterMs ?? 0)]));
  const failing = new Set<Chore>();
  const running = new Map<Chore, Promise<void>>();

  async function tick(which = "due"): Promise<void> {
    for (const [chore, lastRun] of lastRuns) {
      const isDue = which === "all" || Math.abs(now() - lastRun) >= chore.everyMs || chore.isUrgent?.();
      if (!isDue || running.has(chore) || stopping.aborted) continue;
      lastRuns.set(chore, now());
      const run = chore.run().then(
        () => void failing.delete(chore),
        (err) => {
          // In an outage every run fails alike, and a line for each would fill the disk.
          if (!failing.has(chore)) log.warn({ err }, `could not ${chore.what}`);
          failing.add(chore);
        },
      );
      running.set(
        chore,
        run.finally(() => running.delete(chore)),
      );
    }
    await Promise.all(running.values());
  }

  const timer = setInterval(tick, TICK_MS).unref();
  return {
    async run(which) {
      await Promise.all(running.values());
      await tick(which);
    },
    async close() {
      clearInterval(timer);
      await Promise.all(running.values());
    },
  };
}
