import { deepStrictEqual, strictEqual } from "node:assert";
import { existsSync, readFileSync } from "node:fs";
import type { Rule } from "@usher/engine";
import { type ScenarioInput, scenarioSchema, simulate } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median, percentile } from "../harness.ts";
import { batchedJsonLogic } from "../matching/batched-peer.ts";
import { makeCases, rateOf, warmUp } from "../matching/cases.ts";
import { indexedJsonLogic } from "../matching/json-logic.ts";
import { type Serving, savePolicy, TEST_TOKENS, withProduct } from "../product.ts";
import { type ReplaySite, replaySites } from "../replay/sites.ts";
import { makePools, makeRequests, makeRules, START, TIME_ZONE } from "../workloads.ts";

const REQUESTS = 100_000;
const ROUNDS = 2;
const PEER_TURN_MS = 200;

/** A request every half second, each holding its seats for up to three hours, keeps the pools about two thirds full. */
function makeScenario({ rules, pools, requests }: ReplaySite, count: number): ScenarioInput {
  const timed = requests(count).map((request, index) => ({
    ...request,
    atMs: index * 500,
    durationMs: 1 + ((index * 7_919_003) % 10_800_000),
  }));
  return { start: START, timeZone: TIME_ZONE, rules, reservations: [], pools, requests: timed };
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

async function besidePeer(usher: Serving, site: ReplaySite): Promise<Figure[]> {
  const sample = makeScenario(site, 2_000);
  const { results } = JSON.parse((await post(usher, encode(sample))).toString());
  deepStrictEqual(results, simulate(scenarioSchema.parse(sample), { timeZone: TIME_ZONE, now: 0 }).results);

  const requests = JSON.parse(JSON.stringify(site.requests(5_000)));
  const cases = makeCases(5_000).map((asked, index) => ({ ...asked, request: requests[index] }));
  const [batched, indexed] = [batchedJsonLogic(site.rules), indexedJsonLogic(site.rules)];
  deepStrictEqual(cases.slice(0, 500).map(batched), cases.slice(0, 500).map(indexed));
  for (const peer of [batched, indexed]) warmUp(peer, cases);

  const body = encode(makeScenario(site, REQUESTS));
  const rates = await interleave(ROUNDS, {
    usher: async () => (REQUESTS * 1_000) / (await elapsedMs(() => post(usher, body))),
    batched: () => rateOf(batched, cases, PEER_TURN_MS),
    indexed: () => rateOf(indexed, cases, PEER_TURN_MS),
  });
  const figure = {
    what: `A replay through /simulate, ${REQUESTS.toLocaleString("en")} requests, ${site.name}`,
    usher: median(rates.usher),
    unit: "requests/s",
    better: "higher",
  } as const;
  const name = "json-logic-engine in batches of 64 rules, matching alone";
  return [
    { ...figure, peer: { name, value: median(rates.batched) }, goal: 10 },
    { ...figure, peer: { name: "json-logic-engine behind an index by feature", value: median(rates.indexed) } },
  ];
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

async function atScale(usher: Serving, site: ReplaySite): Promise<Figure[]> {
  const [tenth, million] = [encode(makeScenario(site, 100_000)), encode(makeScenario(site, 1_000_000))];
  await post(usher, tenth);
  const tenthMs = await elapsedMs(() => post(usher, tenth));
  const millionMs = await elapsedMs(() => post(usher, million));
  return [
    { what: "A million requests through /simulate", usher: millionMs / 1_000, unit: "s", better: "lower", goal: 5 },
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

async function dryRuns(usher: Serving, site: ReplaySite): Promise<Figure[]> {
  const rules = makeRules("by feature", 10_000);
  await savePolicy(usher, { rules, pools: makePools() });
  const value = { ...(rules[0] as Rule), priority: 1 };
  const small = encode({
    edits: [{ kind: "rule", id: value.id, value }],
    pools: makePools().slice(0, 1),
    requests: makeRequests(50).map((each) => ({ ...each, feature: "feature0" })),
  });
  const large = encode(makeScenario(site, REQUESTS));
  const timeDryRun = (): Promise<number> => elapsedMs(() => post(usher, small));

  const { alone } = await interleave(15, { alone: timeDryRun });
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
  const sites = [...replaySites()];
  for (const site of sites) yield* await withProduct((usher) => besidePeer(usher, site));
  const byFeature = sites[0] as ReplaySite;
  yield* await withProduct((usher) => atScale(usher, byFeature));
  yield* await withProduct((usher) => dryRuns(usher, byFeature));
}
