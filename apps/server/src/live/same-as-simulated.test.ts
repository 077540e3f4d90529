import { expect, it, vi } from "vitest";
import { is, LIC01, LIC02, reservation } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { always, poolOf, type Site, START, startSite } from "./testing/site.ts";

const holds = vi.hoisted(() => ({ wait: async (_ms: number): Promise<void> => {} }));
vi.mock("./hold.ts", () => ({ holdFor: (ms: number) => holds.wait(ms).then(() => true), hangUpSignal() {} }));

const above = (fact: string, value: number) => ({ type: "compare", fact, op: "gt", value });
const poolsWith = (healthy: boolean) => [
  poolOf([
    { total: 12, consumed: 2 },
    { total: 10, healthy },
    { total: 20, limit: 8 },
  ]),
  poolOf([15, { total: 15, healthy }], "Simulink"),
];
const events = [
  { atMs: 9000, server: LIC02, healthy: false },
  { atMs: 15_000, server: LIC02, healthy: true },
];
const rules = [
  {
    ...always("prepaid", "Cascade", { servers: [{ target: LIC01, maxUsagePct: 80 }, LIC02] }),
    when: is("feature", "MATLAB"),
  },
  { ...always("spread", "RoundRobin"), when: is("feature", "Simulink") },
  { ...always("cap", "Deny"), when: above("userSeats", 8) },
  { ...always("flood", "Deny"), when: above("poolAdmitsPerSecond", 9) },
  { ...always("pace", "Throttle", { maxPerSecond: 2, maxHoldSeconds: 0.6 }), when: is("queue", "bulk") },
];

function workload(seed: number) {
  let state = seed;
  const below = (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  return Array.from({ length: 300 }, () => ({
    vendor: "MLM",
    feature: below(30) === 0 ? "nothing" : ["MATLAB", "Simulink"][below(2)],
    user: `u${below(6)}`,
    clientHost: "n01",
    seats: 1 + below(3),
    queue: ["bulk", ""][below(2)],
    project: below(5) === 0 ? "apollo" : "",
    atMs: below(250) * 100,
    queueMs: below(3) * 500,
    durationMs: 100 * (1 + below(50)),
  }));
}

const Phase = { release: 0, event: 1, due: 2, arrival: 3 };

/** Plays the jobs against the live routes, one at a time, moving the clock from each step to the next. */
async function playLive(site: Site, requests: ReturnType<typeof workload>, maxRetries: number) {
  const agenda: { at: number; phase: number; index: number; wake: () => void }[] = [];
  let running = 0;
  let yieldTurn = () => {};
  const wait = (ms: number, phase: number) =>
    new Promise<void>((wake) => {
      if (ms === 0 && phase !== Phase.arrival) return wake();
      agenda.push({ at: site.clock.now + ms, phase, index: running, wake });
      yieldTurn();
    });

  holds.wait = (ms) => wait(ms, Phase.due);

  async function play({ atMs, queueMs, durationMs, ...request }: (typeof requests)[number]) {
    await wait(atMs, Phase.arrival);
    const admission = await site.admit(request);
    if (admission.status !== 201) return { outcome: admission.body.code, ruleId: admission.body.ruleId };
    await wait(queueMs, Phase.due);
    for (let retries = 0; ; retries++) {
      const { status, body, headers } = await site.dispatch(admission.body.id);
      if (status === 409) return { outcome: body.code };
      if (status === 503 && retries < maxRetries) {
        await wait(Number(headers.get("Retry-After")) * 1000, Phase.due);
        continue;
      }
      const startMs = site.clock.now - START;
      if (status === 200) await wait(durationMs, Phase.release);
      await site.release(admission.body.id);
      return status === 200 ? { outcome: "Admitted", server: body.server, startMs } : { outcome: body.code };
    }
  }

  const results = requests.map((request, index) => {
    running = index;
    return play(request).finally(() => yieldTurn());
  });
  for (const { atMs, healthy } of events) {
    void wait(atMs, Phase.event)
      .then(() => site.setPools(...poolsWith(healthy)))
      .finally(() => yieldTurn());
  }
  while (agenda.length > 0) {
    const step = agenda
      .sort((a, b) => b.at - a.at || b.phase - a.phase || b.index - a.index)
      .pop() as (typeof agenda)[number];
    site.clock.now = step.at;
    running = step.index;
    await new Promise<void>((resolve) => {
      yieldTurn = resolve;
      step.wake();
    });
  }
  return Promise.all(results);
}

describeOnBothDatabases("live admissions", (database) => {
  it("give one workload the answers that the simulator gives it", async () => {
    const site = await startSite(database, ...poolsWith(true));
    for (const rule of rules) await site.addRule(rule);
    await site.save("POST", "/reservations", reservation("apollo", { seats: 4 }));
    const requests = workload(7);
    const scenario = { start: new Date(START).toISOString(), requests, events, maxRetries: 1 };
    const { results } = (await site.server.call("POST", "/simulate", { body: scenario })).body;
    expect(new Set(results.map(({ outcome }: { outcome: string }) => outcome)).size).toBe(5);

    expect(await playLive(site, requests, scenario.maxRetries)).toEqual(results);
  });
});
