import { ok, strictEqual } from "node:assert";
import { MINUTE_MS } from "@usher/engine";
import { elapsedMs, type Figure } from "../harness.ts";
import { loadMonth, monthHistory, monthPolicy } from "../month-site.ts";
import { ask, type Serving, TEST_TOKENS, withRelease } from "../product.ts";
import { TIME_ZONE } from "../workloads.ts";

const REQUESTS = 100_000;
const TARGET = { percentile: 95, waitMs: 15 * MINUTE_MS };
const SITES = [
  { name: "the site", seatShare: 1 },
  { name: "half its seats", seatShare: 0.5 },
];

interface Times {
  sizing: number;
  suggestions: number;
  /** Until one is sent ahead, or else until the answer. */
  firstSuggestion: number;
}

async function timeSuggestions({ url }: Serving, id: string): Promise<Omit<Times, "sizing">> {
  const began = performance.now();
  const response = await fetch(`${url}/api/v1/advice/rules?workload=${id}`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${TEST_TOKENS.admin}`,
      "Content-Type": "application/json",
      Accept: "application/x-ndjson",
    },
    body: "{}",
  });
  let [lines, firstSuggestion] = ["", Infinity];
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    lines += text;
    if (firstSuggestion === Infinity && lines.includes('"title":')) firstSuggestion = performance.now() - began;
  }
  const suggestions = performance.now() - began;
  ok(JSON.parse(lines.trim().split("\n").at(-1) as string).answer.suggestions.length > 0);
  return { suggestions, firstSuggestion };
}

/** The product keeps no answer, so a first sizing only warms its threads. */
async function timeAdvice(usher: Serving, seatShare: number): Promise<Times> {
  const id = await loadMonth(usher, monthPolicy(REQUESTS, seatShare), monthHistory(REQUESTS));
  async function size(): Promise<void> {
    const { pools } = await ask(usher, "POST", `/advice/pools?workload=${id}`, { target: TARGET });
    strictEqual(pools.length, 50);
  }
  await size();
  return { sizing: await elapsedMs(size), ...(await timeSuggestions(usher, id)) };
}

const WORK = [
  { what: "sizing 50 pools", time: "sizing", goal: 5 },
  { what: "all suggestions", time: "suggestions", goal: 7 },
  { what: "the first suggestion", time: "firstSuggestion", goal: 7 },
] as const;

/** Through the API, beside an earlier release. */
export async function* run(): AsyncIterable<Figure> {
  for (const { name, seatShare } of SITES) {
    const { now, earlier } = await withRelease(
      async (usher, release) => ({
        now: await timeAdvice(usher, seatShare),
        earlier: release && (await timeAdvice(release, seatShare)),
      }),
      { TZ: TIME_ZONE },
    );
    for (const { what, time, goal } of WORK) {
      yield {
        what: `${what}, ${REQUESTS.toLocaleString("en")} requests, ${name}`,
        usher: now[time],
        unit: "ms",
        better: "lower",
        ...(earlier && { peer: { name: "the earlier release", value: earlier[time] }, goal }),
      };
    }
  }
}
