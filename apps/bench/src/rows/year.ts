import { deepStrictEqual, strictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import type { Report } from "@usher/simulator";
import { elapsedMs, type Figure } from "../harness.ts";
import { loadMonth, monthHistory, monthPolicy } from "../month-site.ts";
import { ask, peakMemoryMb, type Serving, withRelease } from "../product.ts";
import { TIME_ZONE } from "../workloads.ts";

const REQUESTS = 1_000_000;
const DAYS = 364;
/** The site of 100,000 requests in four weeks, whose seats are as scarce when ten times as many come in a year. */
const POLICY = monthPolicy(100_000, 280 / DAYS);

interface Measured {
  /** The first loads and matches the workload. The second has other settings, so it plays every job again. */
  seconds: number[];
  outcomes: Report["saved"]["outcomes"];
}

async function replay(usher: Serving, settings: object): Promise<Report> {
  const { id } = await ask(usher, "POST", "/runs", settings);
  for (;;) {
    const { state, report } = await ask(usher, "GET", `/runs/${id}`);
    if (state === "done") return report;
    strictEqual(["queued", "running"].includes(state), true, state);
    await sleep(50);
  }
}

async function measure(usher: Serving, history: string): Promise<Measured> {
  const workloadId = await loadMonth(usher, POLICY, history);
  const measured = { seconds: [] as number[] } as Measured;
  for (const maxRetries of [3, 4]) {
    const ms = await elapsedMs(async () => {
      measured.outcomes = (await replay(usher, { workloadId, maxRetries })).saved.outcomes;
    });
    measured.seconds.push(ms / 1000);
  }
  return measured;
}

async function compare(usher: Serving, release: Serving | undefined): Promise<Figure[]> {
  const history = monthHistory(REQUESTS, Infinity, DAYS);
  const own = await measure(usher, history);
  const peak = peakMemoryMb(usher);
  const earlier = release && (await measure(release, history));
  if (earlier) deepStrictEqual(own.outcomes, earlier.outcomes);
  const figures = ["first", "next"].map(
    (which, at): Figure => ({
      what: `A stored year of a million requests, the ${which} replay`,
      usher: own.seconds[at] as number,
      unit: "s",
      better: "lower",
      ...(earlier && { peer: { name: "the earlier release", value: earlier.seconds[at] as number }, goal: 5 }),
    }),
  );
  if (peak === undefined) return figures;
  return [
    ...figures,
    { what: "The server's peak memory, import included", usher: peak, unit: "MB", better: "lower", goal: 1500 },
  ];
}

export async function* run(): AsyncIterable<Figure> {
  yield* await withRelease(compare, { TZ: TIME_ZONE });
}
