import { strictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR_MS, ruleSchema, type SeatRequest } from "@usher/engine";
import type { QueuePage } from "@usher/server/contract";
import { postgresInstalled, startPostgres } from "@usher/server/testing/postgres.ts";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import { serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { sendLoad } from "../admissions/load.ts";
import { startProber } from "../admissions/start-prober.ts";
import { elapsedMs, type Figure, median, percentile } from "../harness.ts";
import { type Serving, savePolicy, TEST_TOKENS } from "../product.ts";
import { makePools, makeRequests } from "../workloads.ts";

const WAITING = 10_000;
const AGENTS_JOBS = 50_000;
const HANDOVERS = 300;
const WARM_UP = 30;
/** Long enough for the caller to be on the line before the seat is freed. */
const SETTLE_MS = 20;
const TIME = { unit: "ms", better: "lower" } as const;

const cap = ruleSchema.parse({
  id: "cap",
  when: { type: "allOf", items: [] },
  then: [{ kind: "Limit", params: { seats: 8, per: "user" } }],
});
const jobs = makeRequests(WAITING + WARM_UP + HANDOVERS).map((request, index): SeatRequest & object =>
  Object.assign(request, {
    feature: "feature0",
    seats: 1,
    wait: true,
    timeLimitMs: HOUR_MS,
    job: { scheduler: "bench", id: `${index}` },
  }),
);

/** One instance frees each seat, and the other has the caller on the line. They may be the same. */
async function* measure(label: string, freeing: Serving, asking: Serving): AsyncIterable<Figure> {
  const pools = makePools({ seats: 1 }).slice(0, 1);
  await savePolicy(freeing, { rules: [cap], pools });
  const holders: string[] = [];
  for (const _ of pools[0]?.servers ?? []) {
    const body = { vendor: "acme", feature: "feature0", user: "first", clientHost: "n01" };
    holders.push((await freeing.call("POST", "/admissions", { body })).body.id);
  }
  await sendLoad([freeing.url], TEST_TOKENS.admin, jobs);
  const queue: QueuePage = (await asking.call("GET", `/queue?limit=${WARM_UP + HANDOVERS}`)).body;
  strictEqual(queue.total, jobs.length);

  const times: number[] = [];
  for (const { job } of queue.waiting) {
    const answer = asking.call("POST", "/admissions", { body: jobs[Number(job?.id)], headers: { Prefer: "wait=10" } });
    await sleep(SETTLE_MS);
    const start = performance.now();
    const freed = freeing.call("DELETE", `/admissions/${holders.shift()}`);
    const { status, body } = await answer;
    times.push(performance.now() - start);
    strictEqual(status, 201);
    holders.push(body.id);
    await freed;
  }
  const what = `A freed seat reaches a caller on the line, 10,000 jobs waiting, ${label}`;
  yield { what: `${what}, median`, usher: median(times.slice(WARM_UP)), ...TIME };
  yield { what: `${what}, p99`, usher: percentile(times.slice(WARM_UP), 99), ...TIME, goal: 50 };

  const listings: number[] = [];
  for (let round = 0; round < 9; round++) listings.push(await elapsedMs(() => asking.call("GET", "/queue")));
  yield { what: `GET /queue, 10,000 jobs waiting, ${label}`, usher: median(listings), ...TIME };
}

/** The first listing works out the plan and the forecast for every job. */
async function* listAgentsJobs(usher: Serving): AsyncIterable<Figure> {
  const prober = startProber(usher);
  const waiting = makeRequests(AGENTS_JOBS).map((request, index) => ({
    id: `${index}`,
    requests: [{ ...request, feature: "feature0", seats: 1 }],
    timeLimitMs: HOUR_MS,
  }));
  const round = await usher.call("POST", "/admissions/schedulers/agent/round", { body: { version: "1", waiting } });
  strictEqual(round.status, 200);
  const longest = await prober.longestDuring(() => usher.call("GET", "/queue"));
  await prober.stop();
  yield { what: "Longest admission during GET /queue, 50,000 jobs from an agent", usher: longest, ...TIME, goal: 50 };
}

export async function* run(): AsyncIterable<Figure> {
  try {
    const alone = await serveUsher();
    yield* measure("SQLite", alone, alone);
    await alone.stop();
    const withAgent = await serveUsher();
    await savePolicy(withAgent, { rules: [cap], pools: makePools({ seats: 100 }) });
    yield* listAgentsJobs(withAgent);
    if (postgresInstalled) {
      const shared = { USHER_DATABASE_URL: await (await startPostgres({ durable: true })).createDatabase() };
      yield* measure(
        "PostgreSQL, from one instance to another",
        await serveUsher([], shared),
        await serveUsher([], shared),
      );
    } else console.error("Skipping the PostgreSQL figures: it is not installed.");
  } finally {
    await cleanUp();
  }
}
