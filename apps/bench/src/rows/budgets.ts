import { ok } from "node:assert";
import { rulesSchema } from "@usher/engine";
import { type Scenario, scenarioSchema, simulate } from "@usher/simulator";
import { type Figure, interleave, median } from "../harness.ts";
import { type ReplaySite, replaySites } from "../replay/sites.ts";
import { START, TIME_ZONE } from "../workloads.ts";

const REQUESTS = 100_000;
const ROUNDS = 5;
const METERED = "lic0.example.com";
const KEEP_OFF = { kind: "KeepOff", params: { target: "@candidate" } };

const atLeast = (fact: string, value: number): object => ({ type: "compare", fact, op: "gte", value });
const isMetered = { type: "compare", fact: "serverCostPerSeatHour", op: "gt", value: 0 };

/** The editor's three templates, with amounts that run out during the replay. */
const BUDGETS = {
  "a metered server's budget": { items: [atLeast("serverCostThisMonth", 10_000), isMetered], action: KEEP_OFF },
  "each project's budget": { items: [atLeast("projectCostThisMonth", 100), isMetered], action: KEEP_OFF },
  "each user's quota": { items: [atLeast("userSeatHoursThisMonth", 10)], action: { kind: "Wait" } },
};

function makeScenario({ rules, pools, requests }: ReplaySite): Scenario {
  return scenarioSchema.parse({
    start: START,
    timeZone: TIME_ZONE,
    rules,
    pools: pools.map((pool) => ({
      ...pool,
      servers: pool.servers.map((server) => ({ ...server, costPerSeatHour: server.host === METERED ? 1 : 0 })),
    })),
    requests: requests(REQUESTS).map((request, index) => ({
      ...request,
      atMs: index * 500,
      durationMs: 1 + ((index * 7_919_003) % 10_800_000),
    })),
  });
}

function cpuMs(scenario: Scenario): number {
  const before = process.cpuUsage();
  const { summary } = simulate(scenario, { timeZone: TIME_ZONE, now: 0 });
  const { user, system } = process.cpuUsage(before);
  const hasBudget = scenario.rules?.some(({ id }) => id === "budget");
  ok(!hasBudget || summary.rules.some(({ id }) => id === "budget"), "the budget never ran out");
  return (user + system) / 1000;
}

export async function* run(): AsyncIterable<Figure> {
  const [site] = replaySites();
  const plain = makeScenario(site as ReplaySite);
  for (const [name, { items, action }] of Object.entries(BUDGETS)) {
    const budget = rulesSchema.parse([{ id: "budget", priority: 10, when: { type: "allOf", items }, then: [action] }]);
    const budgeted = { ...plain, rules: [...(plain.rules ?? []), ...budget] };
    const times = await interleave(ROUNDS, { plain: () => cpuMs(plain), budgeted: () => cpuMs(budgeted) });
    yield {
      what: `A replay of ${REQUESTS.toLocaleString("en")} requests with ${name}, beside one without (${Math.round(median(times.plain))} ms of CPU)`,
      usher: median(times.budgeted) / median(times.plain),
      unit: "times as long",
      better: "lower",
      goal: 1.3,
    };
  }
}
