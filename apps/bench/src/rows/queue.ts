import { deepStrictEqual, strictEqual } from "node:assert";
import { HOUR_MS, poolSchema, ruleSchema } from "@usher/engine";
import { isAdmitted, type RequestTable, replay, tabulate } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { simjsStarts } from "../queue/simjs-peer.ts";
import { waitingSetup } from "../queue/waiting-setup.ts";
import { Site } from "../site.ts";

const SEATS = 100;
const JOBS = 200_000;
const ROUNDS = 5;
const REQUEST = { vendor: "acme", feature: "solver", clientHost: "login1" };
const POOL = poolSchema.parse({
  vendor: "acme",
  feature: "solver",
  servers: [{ host: "lic1", port: 27_000, total: SEATS }],
});

/** Jobs of up to two hours and `mostSeats` seats, which ask for `load` times what the pool can give. */
function arrivals(mostSeats: number, load: number): RequestTable {
  const site = new Site(3);
  const meanGapMs = (HOUR_MS * (1 + mostSeats)) / 2 / SEATS / load;
  let atMs = 0;
  return tabulate(
    Array.from({ length: JOBS }, () => {
      atMs += 1 + site.below(Math.round(2 * meanGapMs));
      const [seats, durationMs] = [1 + site.below(mostSeats), 1 + site.below(2 * HOUR_MS)];
      return { ...REQUEST, user: site.name("user"), seats, atMs, durationMs };
    }),
  );
}

async function besideSimjs(what: string, table: RequestTable): Promise<Figure> {
  const setup = waitingSetup([], [POOL], 0);
  deepStrictEqual(replay(table, setup).results.startMs, simjsStarts(table, SEATS));
  const times = await interleave(ROUNDS, {
    usher: () => elapsedMs(() => replay(table, setup)),
    peer: () => elapsedMs(() => simjsStarts(table, SEATS)),
  });
  const rate = (ms: number[]): number => (table.count * 1_000) / median(ms);
  const peer = { name: "simjs", value: rate(times.peer) };
  return {
    what: `Strict order, ${what}`,
    usher: rate(times.usher),
    unit: "jobs/s",
    better: "higher",
    peer,
    goal: 1.25,
  };
}

/** Every job is there from the start, and each user may hold two seats. */
async function growth(what: string, users: (jobs: number) => number): Promise<Figure> {
  const then = [{ kind: "Limit", params: { seats: 2, per: "user" } }];
  const setup = waitingSetup([ruleSchema.parse({ id: "cap", when: { type: "allOf", items: [] }, then })], [POOL]);
  const [small, large] = [10_000, 100_000].map((jobs) => {
    const site = new Site(4);
    const draw = (): { user: string; durationMs: number } => ({
      user: `user${site.below(users(jobs))}`,
      durationMs: 1 + site.below(HOUR_MS),
    });
    return tabulate(Array.from({ length: jobs }, () => ({ ...REQUEST, ...draw() })));
  }) as [RequestTable, RequestTable];
  strictEqual(isAdmitted(replay(large, setup).results, large.count - 1), true);
  const times = await interleave(ROUNDS, {
    small: () => elapsedMs(() => replay(small, setup)),
    large: () => elapsedMs(() => replay(large, setup)),
  });
  const usher = median(times.large) / median(times.small);
  return {
    what: `100,000 waiting beside 10,000, under a cap, ${what}`,
    usher,
    unit: "times as long",
    better: "lower",
    goal: 15,
  };
}

export async function* run(): AsyncIterable<Figure> {
  yield await besideSimjs("1 seat each, 98% load", arrivals(1, 0.98));
  yield await besideSimjs("1 to 8 seats, 90% load", arrivals(8, 0.9));
  yield await besideSimjs("1 to 32 seats, 120% load", arrivals(32, 1.2));
  yield await growth("20 users", () => 20);
  yield await growth("a user for every 10 jobs", (jobs) => jobs / 10);
}
