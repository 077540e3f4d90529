import { ok, strictEqual } from "node:assert";
import { type Basis, DEFAULT_TARGET, planRenewal, sizePool, suggestRules, writeScenario } from "@usher/advice";
import { EMPTY_POLICY_SET, type Pool, poolSchema, type Server } from "@usher/engine";
import { generate, recipeSchema, replay, setupFor, toWorkload } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { withProduct } from "../product.ts";
import { START, TIME_ZONE } from "../workloads.ts";

const ROUNDS = 3;
const REQUESTS = 30_000;
const DAY_MS = 86_400_000;

const names = (stem: string, count: number): string[] => Array.from({ length: count }, (_, at) => `${stem}${at}`);

/** Four weeks of working days. `seats` gives a pool's servers from its share of the jobs; the third is metered. */
function makeBasis(poolCount: number, seats: (share: number) => number[]): Basis {
  const shares = names("feature", poolCount).map((feature, at) => ({ vendor: "V", feature, weight: 1 / (at + 5) }));
  const recipe = recipeSchema.parse({
    shape: "working-day",
    count: REQUESTS,
    start: START,
    spanMs: 28 * DAY_MS,
    medianDurationMs: (poolCount > 1 ? 4 : 1) * 3_600_000,
    maxSeats: 3,
    timeLimits: true,
    pools: shares,
    users: names("user", 60),
    clientHosts: names("node", 20),
  });
  const weights = shares.reduce((sum, { weight }) => sum + weight, 0);
  const pools = shares.map(({ vendor, feature, weight }) => {
    const servers = seats(weight / weights).map((total, at) => ({
      host: `lic${at}`,
      port: 27000,
      total: Math.max(3, Math.round(total)),
      costPerSeatHour: at === 2 ? 2 : 0,
    }));
    return poolSchema.parse({ vendor, feature, servers });
  });
  return {
    workload: toWorkload(generate(recipe, TIME_ZONE)),
    set: { ...EMPTY_POLICY_SET, pools },
    conditions: { start: Date.parse(START), events: [], maxRetries: 3, timeZone: TIME_ZONE },
  };
}

function sizeFirstPool(basis: Basis): void {
  const pool = basis.set.pools[0] as Pool;
  ok(sizePool(basis, { pool, server: pool.servers[0] as Server }, { target: DEFAULT_TARGET }, "en").seats);
}

const ONE_POOL = {
  topic: "seats",
  question: { vendor: "V", feature: "feature0", target: DEFAULT_TARGET },
  goal: 12,
  search: sizeFirstPool,
};

const CASES = [
  { what: "sizing one pool that is short", basis: () => makeBasis(1, () => [140]), ...ONE_POOL },
  { what: "sizing one pool with seats to spare", basis: () => makeBasis(1, () => [400]), ...ONE_POOL },
  {
    what: "sizing 50 pools",
    basis: () => makeBasis(50, (share) => [800 * share]),
    topic: "pools",
    question: { target: DEFAULT_TARGET },
    goal: 30,
    search: (basis: Basis) => strictEqual(planRenewal(basis, DEFAULT_TARGET, "en").pools.length, 50),
  },
  {
    what: "suggestions for 10 pools",
    basis: () => makeBasis(10, (share) => [350 * share, 200 * share, 200 * share]),
    topic: "rules",
    question: {},
    goal: 60,
    search: (basis: Basis) => ok(suggestRules(basis, () => () => true, "en").suggestions.length > 0),
  },
];

/** A search's time over that of one replay with waiting: in this process, and through the API with its parsing. */
export async function* run(): AsyncIterable<Figure> {
  for (const { what, basis: make, topic, question, goal, search } of CASES) {
    const basis = make();
    const inReplays = (where: string, times: Record<"search" | "plain", number[]>): Figure => ({
      what: `${what}, ${where} (a replay of ${REQUESTS.toLocaleString("en")} requests takes ${Math.round(median(times.plain))} ms)`,
      usher: median(times.search) / median(times.plain),
      unit: "replays",
      better: "lower",
      goal,
    });

    const setup = setupFor(basis.set, { ...basis.conditions, waiting: true });
    yield inReplays(
      "replay alone",
      await interleave(ROUNDS, {
        search: () => elapsedMs(() => search(basis)),
        plain: () => elapsedMs(() => replay(basis.workload.table, setup)),
      }),
    );

    const scenario = [...writeScenario(basis)].join("");
    const asked = JSON.stringify({ ...question, scenario: JSON.parse(scenario) });
    yield await withProduct(async ({ call }) => {
      const timed = (path: string, body: string): Promise<number> =>
        elapsedMs(async () => strictEqual((await call("POST", path, { body })).status, 200));
      const contestants = { search: () => timed(`/advice/${topic}`, asked), plain: () => timed("/simulate", scenario) };
      return inReplays("through the API", await interleave(ROUNDS, contestants));
    });
  }
}
