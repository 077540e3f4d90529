import { strictEqual } from "node:assert";
import { MINUTE_MS } from "@usher/engine";
import { besideRelease } from "../beside-release.ts";
import { elapsedMs, type Figure } from "../harness.ts";
import { ask, type Serving } from "../product.ts";

const TARGET = { percentile: 95, waitMs: 15 * MINUTE_MS };

/** The product keeps no answer, so a first sizing only warms its threads. */
async function timeSizing(usher: Serving, id: string): Promise<number[]> {
  async function size(): Promise<void> {
    const { pools } = await ask(usher, "POST", `/advice/pools?workload=${id}`, { target: TARGET });
    strictEqual(pools.length, 50);
  }
  await size();
  return [await elapsedMs(size)];
}

export function run(): AsyncIterable<Figure> {
  return besideRelease(["Sizing 50 pools"], 5, timeSizing);
}
