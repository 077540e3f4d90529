import { deepStrictEqual, strictEqual } from "node:assert";
import { existsSync, readFileSync } from "node:fs";
import type { Rule } from "@usher/engine";
import { type ScenarioInput, scenarioSchema, simulate } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median, percentile } from "../harness.ts";
import { makeCases, rateOf } from "../matching/cases.ts";
import { jsonLogic } from "../matching/json-logic.ts";
import { type Serving, savePolicy, TEST_TOKENS, withProduct } from "../product.ts";
import { makePools, makeRequests, makeRules, SHAPE_NAMES, type Shape, START, TIME_ZONE } from "../workloads.ts";

const RULES = 1_000;
const REQUESTS = 300_000;
const ROUNDS = 3;
const PEER_TURN_MS = 1_000;

/** A request every half second, each holding its seats for up to three hours, keeps the pools about two thirds full. */
function scenarioOf(rules: Rule[], count: number): ScenarioInput {
  const requests = makeRequests(count).map((request, index) => ({
    ...request,
    atMs: index * 500,
    durationMs: 1 + ((index * 7_919_003) % 10_800_000),
  }));
  return { start: START, timeZone: TIME_ZONE, rules, reservations: [], pools: makePools(), requests };
}

const encode = (scenario: ScenarioInput): Buffer<ArrayBuffer> => Buffer.from(JSON.stringify(scenario));

/** From the first byte sent to the last received. */
async function post({ url }: Serving, body: Buffer<ArrayBuffer>): Promise<Buffer> {
  const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
  const response = await fetch(`${url}/api/v1/simulate`, { method: "POST", headers, body });
  const answer = Buffer.from(await response.arrayBuffer());
  strictEqual(response.status, 200, answer.toString("utf8", 0, 500));
  return answer;
}

async function besidePeer(usher: Serving, shape: Shape): Promise<Figure> {
  const rules = makeRules(shape, RULES);
  const sample = scenarioOf(rules, 10_000);
  const nothingStored = { rules: [], reservations: [], pools: [], timeZone: TIME_ZONE, now: 0 };
  const { results } = JSON.parse((await post(usher, encode(sample))).toString());
  deepStrictEqual(results, simulate(scenarioSchema.parse(sample), nothingStored).results);

  const body = encode(scenarioOf(rules, REQUESTS));
  const [peer, cases] = [jsonLogic(rules), makeCases(5_000)];
  // The peer compiles a function for each rule, and reaches its full speed only after many calls of each.
  for (const asked of [...cases, ...cases]) peer(asked);
  const rates = await interleave(ROUNDS, {
    usher: async () => (REQUESTS * 1_000) / (await elapsedMs(() => post(usher, body))),
    peer: () => rateOf(peer, cases, PEER_TURN_MS),
  });
  return {
    what: `A replay through /simulate, 300,000 requests, ${shape}`,
    usher: median(rates.usher),
    unit: "requests/s",
    better: "higher",
    peer: { name: "json-logic-engine, matching alone", value: median(rates.peer) },
    goal: 10,
  };
}

/** Only Linux keeps a process's high-water mark where another can read it. */
function peakMemory({ child }: Serving): Figure[] {
  const status = `/proc/${child.pid}/status`;
  if (!existsSync(status)) return [];
  const megabytes = (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(status, "utf8"))?.[1]) * 1024) / 1e6;
  return [
    {
      what: "A million requests, the server's peak memory",
      usher: megabytes,
      unit: "MB",
      better: "lower",
      goal: 1_000,
    },
  ];
}

async function atScale(usher: Serving): Promise<Figure[]> {
  const rules = makeRules("by feature", RULES);
  const [tenth, million] = [encode(scenarioOf(rules, 100_000)), encode(scenarioOf(rules, 1_000_000))];
  await post(usher, tenth);
  const tenthMs = await elapsedMs(() => post(usher, tenth));
  const millionMs = await elapsedMs(() => post(usher, million));
  return [
    { what: "A million requests through /simulate", usher: millionMs / 1_000, unit: "s", better: "lower" },
    {
      what: "A million requests, beside 100,000",
      usher: millionMs / tenthMs,
      unit: "times as long",
      better: "lower",
      goal: 12,
    },
    ...peakMemory(usher),
  ];
}

async function dryRuns(usher: Serving): Promise<Figure[]> {
  const rules = makeRules("by feature", 10_000);
  await savePolicy(usher, { rules, pools: makePools() });
  const draft = { rule: { ...(rules[0] as Rule), priority: 1 } };
  const small = encode({
    draft,
    pools: makePools().slice(0, 1),
    requests: makeRequests(50).map((each) => ({ ...each, feature: "feature0" })),
  });
  const large = encode(scenarioOf(rules.slice(0, RULES), REQUESTS));
  const timeDryRun = (): Promise<number> => elapsedMs(() => post(usher, small));

  const { alone } = await interleave(30, { alone: timeDryRun });
  const meanwhile: number[] = [];
  let isReplaying = true;
  const replay = post(usher, large).finally(() => {
    isReplaying = false;
  });
  while (isReplaying) meanwhile.push(await timeDryRun());
  await replay;
  const what = "A dry run of a draft over 10,000 saved rules";
  return [
    { what: `${what}, median`, usher: median(alone), unit: "ms", better: "lower" },
    { what: `${what} during a replay, p95`, usher: percentile(meanwhile, 95), unit: "ms", better: "lower" },
  ];
}

export async function* run(): AsyncIterable<Figure> {
  for (const shape of SHAPE_NAMES) yield await withProduct((usher) => besidePeer(usher, shape));
  yield* await withProduct(atScale);
  yield* await withProduct(dryRuns);
}
