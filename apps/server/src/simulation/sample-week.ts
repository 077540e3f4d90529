import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import { generate, type History, type RecipeInput, recipeSchema } from "@usher/simulator";
import { SAMPLE_VENDOR } from "../policy/samples.ts";

export const SAMPLE_WEEK_ID = "sample-week";

const WEEKS = 4;
const USERS = "ana bo chen dara emeka farah goro hana ivan jun kiri lena mateo noor olga piet quinn rosa sami tomo uma";

const share = (feature: string, weight = 1): RecipeInput["pools"][number] => ({
  vendor: SAMPLE_VENDOR,
  feature,
  weight,
});

const DESKTOP_USERS = "ana bo chen dara farah hana jun lena noor olga rosa tomo".split(" ");
const GROUPS = ["controls", "signals", "research"];
/** Each user is in one group, whatever they do. */
const GROUP_OF = new Map(USERS.split(" ").map((user, at) => [user, GROUPS[at % GROUPS.length] as string]));

/**
 * Desktops by day, jobs on every pool, a regression run each day, some large solver jobs, and a weekly sweep by one user: something
 * for each sample rule. The solver fills on weekdays, so jobs queue for it; MATLAB never does, and only costs money.
 */
const PARTS: (Omit<RecipeInput, "start" | "spanMs"> & { delayMs: number; outside?: true })[] = [
  {
    delayMs: 0,
    shape: "working-day",
    count: 2200 * WEEKS,
    medianDurationMs: 150 * MINUTE_MS,
    maxSeats: 2,
    secondLicencePct: 8,
    pools: [share("MATLAB", 7), share("Simulink", 2), share("solver", 5.6)],
    users: USERS.split(" "),
    clientHosts: [...Array.from({ length: 14 }, (_, node) => `node${101 + node}`), "login1", "login-test1"],
    groups: GROUPS,
    queues: ["normal", "long", "interactive"],
    projects: ["orion", "apollo", "vega"],
  },
  {
    delayMs: 21 * HOUR_MS,
    shape: "burst",
    bursts: 7 * WEEKS,
    count: 210 * WEEKS,
    medianDurationMs: 20 * MINUTE_MS,
    pools: [share("Simulink")],
    users: ["ci"],
    clientHosts: ["build1"],
    groups: ["controls"],
    queues: ["regression"],
    projects: ["orion"],
  },
  {
    delayMs: 0,
    seed: 2,
    shape: "working-day",
    count: 24 * WEEKS,
    medianDurationMs: 2 * HOUR_MS,
    maxSeats: 8,
    pools: [share("solver")],
    users: ["vik", "wen", "yara"],
    clientHosts: ["node113", "node114"],
    groups: ["research"],
    queues: ["long"],
    projects: ["apollo"],
  },
  {
    delayMs: 30 * HOUR_MS,
    shape: "burst",
    bursts: WEEKS,
    count: 14 * WEEKS,
    medianDurationMs: 2 * HOUR_MS,
    pools: [share("solver")],
    users: ["goro"],
    clientHosts: ["node101"],
    groups: ["controls"],
    queues: ["long"],
    projects: ["vega"],
  },
  {
    delayMs: 0,
    outside: true,
    seed: 3,
    shape: "working-day",
    count: 260 * WEEKS,
    medianDurationMs: 150 * MINUTE_MS,
    pools: [share("MATLAB", 7), share("Simulink", 2)],
    users: DESKTOP_USERS,
    clientHosts: ["desk"],
  },
];

/** The four weeks before `now`. */
export function sampleWeek(now: number, timeZone: string): History {
  const start = new Date(now - (now % DAY_MS) - WEEKS * 7 * DAY_MS).toISOString();
  const requests = PARTS.flatMap(({ delayMs, outside, ...part }) => {
    const history = generate(
      recipeSchema.parse({ ...part, timeLimits: !outside, start, spanMs: WEEKS * 7 * DAY_MS }),
      timeZone,
    );
    return Array.from(history.requests, (request) => ({
      ...request,
      atMs: (request.atMs ?? 0) + delayMs,
      ...(outside && { outside, clientHost: `${request.user}-pc`, groups: [GROUP_OF.get(request.user) as string] }),
    }));
  });
  return {
    start,
    requests: requests.sort((a, b) => a.atMs - b.atMs),
    estimatedDurations: 0,
    missingFacts: [],
    coverage: { hasAllUse: true, watched: [], unwatched: [] },
  };
}
