import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { atEnd } from "@usher/server/testing/scratch.ts";
import type { Serving } from "../product.ts";

const WARM_UP_MS = 1000;

export interface Prober {
  /** Of each admission and release, in milliseconds. */
  timesDuring(action: () => Promise<unknown>): Promise<number[]>;
  longestDuring(action: () => Promise<unknown>): Promise<number>;
  stop(): Promise<unknown>;
}

/** Times admissions from a process of its own. */
export function startProber({ url }: Serving): Prober {
  const child = fork(new URL("./prober.ts", import.meta.url), [url]);
  const stop = async (): Promise<unknown> => child.kill() && once(child, "exit");
  atEnd(stop);
  async function times(): Promise<number[]> {
    child.send("report");
    return (await once(child, "message"))[0];
  }
  async function timesDuring(action: () => Promise<unknown>): Promise<number[]> {
    await sleep(WARM_UP_MS);
    await times();
    await action();
    return times();
  }
  return {
    stop,
    timesDuring,
    longestDuring: async (action) => (await timesDuring(action)).reduce((longest, ms) => Math.max(longest, ms), 0),
  };
}
