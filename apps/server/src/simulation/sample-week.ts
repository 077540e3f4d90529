import { generate, type History, recipeSchema } from "@usher/simulator";
import { SAMPLE_VENDOR } from "../policy/samples.ts";

export const SAMPLE_WEEK_ID = "sample-week";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const REGRESSION_AT_MS = 21 * 60 * MINUTE_MS;
const USERS =
  "ana bo chen dara emeka farah goro hana ivan jun kiri lena mateo noor olga piet quinn rosa sami tomo uma viktor wen yuki";

/** The seven days before `now`: working days on every sample pool, and a regression run each day. */
export function sampleWeek(now: number, timeZone: string): History {
  const week = { start: new Date(now - (now % DAY_MS) - 7 * DAY_MS).toISOString(), spanMs: 7 * DAY_MS };
  const share = (feature: string, weight: number): object => ({ vendor: SAMPLE_VENDOR, feature, weight });
  const days = recipeSchema.parse({
    ...week,
    shape: "working-day",
    count: 5200,
    medianDurationMs: 55 * MINUTE_MS,
    maxSeats: 3,
    pools: [share("MATLAB", 7), share("Simulink", 2), share("solver", 2.5)],
    users: USERS.split(" "),
    clientHosts: [...Array.from({ length: 14 }, (_, node) => `node${101 + node}`), "login1", "login-test1"],
    groups: ["controls", "signals", "research"],
    queues: ["normal", "long", "interactive"],
    projects: ["orion", "apollo", "vega"],
  });
  const nights = recipeSchema.parse({
    ...week,
    shape: "burst",
    bursts: 7,
    count: 210,
    medianDurationMs: 20 * MINUTE_MS,
    pools: [share("Simulink", 1)],
    users: ["ci"],
    clientHosts: ["build1"],
    groups: ["controls"],
    queues: ["regression"],
    projects: ["orion"],
  });
  const history = generate(days, timeZone);
  const regressions = Array.from(generate(nights, timeZone).requests, (each) => ({
    ...each,
    atMs: (each.atMs ?? 0) + REGRESSION_AT_MS,
  }));
  const requests = [...history.requests, ...regressions];
  return { ...history, requests: requests.sort((a, b) => (a.atMs ?? 0) - (b.atMs ?? 0)) };
}
