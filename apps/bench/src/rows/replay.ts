import { deepStrictEqual, strictEqual } from "node:assert";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { addressOf, type Pool, type Rule, type SeatRequest } from "@usher/engine";
import type { Row, ScenarioInput } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median, percentile } from "../harness.ts";
import { batchedJsonLogic } from "../matching/batched-peer.ts";
import { indexedJsonLogic } from "../matching/json-logic.ts";
import { type Serving, savePolicy, TEST_TOKENS, withProduct } from "../product.ts";
import { type PeerJob, REFUSED, simjsReplay } from "../replay/simjs-peer.ts";
import { type ReplaySite, replaySites } from "../replay/sites.ts";
import { makePools, makeRequests, makeRules, START, TIME_ZONE } from "../workloads.ts";

const REQUESTS = 100_000;
const ROUNDS = 3;
const ASK_EVERY_MS = 10;

/** A request every half second, each holding its seats for up to three hours, keeps the pools about two thirds full. */
function timed(requests: SeatRequest[]): PeerJob[] {
  return requests.map((request, index) => ({
    ...request,
    atMs: index * 500,
    durationMs: 1 + ((index * 7_919_003) % 10_800_000),
  }));
}

function makeScenario({ rules, pools, requests }: ReplaySite, count: number): ScenarioInput {
  return { start: START, timeZone: TIME_ZONE, rules, reservations: [], pools, requests: timed(requests(count)) };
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

function historyOf(jobs: readonly PeerJob[]): string {
  const instant = (ms: number): string => new Date(Date.parse(START) + ms).toISOString();
  const columns = ["vendor", "feature", "user", "clientHost", "clientAddress", "seats", "queue", "project"] as const;
  const lines = jobs.map((job) => [
    instant(job.atMs),
    instant(job.atMs + job.durationMs),
    job.groups.join(";"),
    ...columns.map((column) => job[column]),
  ]);
  return [["start", "end", "groups", ...columns], ...lines].join("\n");
}

/** A workload that is stored afresh, so that nothing of an earlier turn is reused. Gives the run, once its report is ready. */
async function replayStored(usher: Serving, history: string): Promise<{ id: string; ms: number }> {
  // A peer's turn blocks this process, which must first notice that its idle connection has closed.
  await setTimeout(ASK_EVERY_MS);
  const { workloadId } = (await usher.call("POST", "/import/workload?name=History", { body: history })).body;
  let id = "";
  const ms = await elapsedMs(async () => {
    ({ id } = (await usher.call("POST", "/runs", { body: { workloadId, waiting: false } })).body);
    let state = "queued";
    while (state === "queued" || state === "running") {
      await setTimeout(ASK_EVERY_MS);
      ({ state } = (await usher.call("GET", `/runs/${id}`)).body);
    }
    strictEqual(state, "done");
  });
  return { id, ms };
}

async function besidePeers(usher: Serving, { name, rules, pools, requests }: ReplaySite): Promise<Figure> {
  await savePolicy(usher, { rules, pools });
  const jobs: PeerJob[] = JSON.parse(JSON.stringify(timed(requests(REQUESTS))));
  const history = historyOf(jobs);
  const indexed = simjsReplay(rules, pools, indexedJsonLogic(rules));
  const batched = simjsReplay(rules, pools, batchedJsonLogic(rules));
  const start = Date.parse(START);

  const { id } = await replayStored(usher, history);
  const rows: Row[] = (await usher.call("GET", `/runs/${id}/export?format=json`)).body.rows;
  const servers = (pools[0] as Pool).servers.map(addressOf);
  const starts = rows.map(({ saved }) => (saved.outcome === "Admitted" ? [saved.startMs, saved.server] : []));
  for (const peer of [indexed, batched]) {
    const chosen = peer(jobs, start);
    deepStrictEqual(
      jobs.map(({ atMs }, row) => (chosen[row] === REFUSED ? [] : [atMs, servers[chosen[row] as number]])),
      starts,
    );
  }

  const times = await interleave(ROUNDS, {
    usher: async () => (await replayStored(usher, history)).ms,
    indexed: () => elapsedMs(() => indexed(jobs, start)),
    batched: () => elapsedMs(() => batched(jobs, start)),
  });
  const form = median(times.indexed) < median(times.batched) ? "indexed" : "batched";
  return {
    what: `A stored workload of ${REQUESTS.toLocaleString("en")} requests, ${name}`,
    usher: median(times.usher),
    unit: "ms",
    better: "lower",
    peer: { name: `simjs with json-logic-engine, ${form}`, value: median(times[form]) },
    goal: 2,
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
  for (const site of sites) yield await withProduct((usher) => besidePeers(usher, site), [], { TZ: TIME_ZONE });
  const byFeature = sites[0] as ReplaySite;
  yield* await withProduct((usher) => atScale(usher, byFeature));
  yield* await withProduct((usher) => dryRuns(usher, byFeature));
}
