import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Recipe } from "./recipe.ts";
import type { SimulatedRequest } from "./scenario.ts";
import type { History } from "./workload.ts";

type Random = () => number;
type DrawnRequest = SimulatedRequest & { durationMs: number };

const QUARTER_HOUR_MS = 900_000;
/** Demand in each hour of a weekday, from midnight: a morning and an afternoon peak over a trickle at night. */
const HOURLY_DEMAND = [1, 1, 1, 1, 1, 1, 2, 4, 9, 15, 18, 17, 11, 14, 18, 17, 14, 10, 6, 4, 3, 2, 2, 1];
const WEEKEND_DEMAND = 1.5;
const DURATION_SPREAD = 0.7;
const MOST_OVERESTIMATE = 3;

/** The same recipe always gives the same requests. */
export function generate(recipe: Recipe, timeZone: string): History {
  const lacking = [
    ["userGroups", recipe.groups],
    ["queue", recipe.queues],
    ["project", recipe.projects],
  ] as const;
  return {
    start: recipe.start,
    requests: formJobs(drawRequests(recipe, timeZone), recipe),
    estimatedDurations: 0,
    missingFacts: lacking.filter(([, names]) => names.length === 0).map(([fact]) => fact),
  };
}

function seeded(seed: number, stream: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first numbers of neighbouring seeds are alike, so even the first stream starts with a jump.
  for (let jumps = 0; jumps <= stream; jumps++) generator.jump();
  return () => uniformFloat64(generator);
}

/** Adds time limits and second licences, by draws of their own, so that they leave the rest of a recipe as it is. */
function* formJobs(requests: Iterable<DrawnRequest>, recipe: Recipe): Generator<SimulatedRequest> {
  const random = seeded(recipe.seed, 1);
  let jobs = 0;
  let first: DrawnRequest | undefined;
  for (const request of requests) {
    if (first && (first.feature !== request.feature || first.vendor !== request.vendor)) {
      const job = `job${++jobs}`;
      yield { ...first, job };
      yield { ...first, job, vendor: request.vendor, feature: request.feature, seats: request.seats };
      first = undefined;
      continue;
    }
    if (recipe.timeLimits) {
      const askedMs = request.durationMs * (1 + random() * (MOST_OVERESTIMATE - 1));
      request.timeLimitMs = Math.ceil(askedMs / QUARTER_HOUR_MS) * QUARTER_HOUR_MS;
    }
    if (first) yield first;
    first = random() * 100 < recipe.secondLicencePct ? request : undefined;
    if (first === undefined) yield request;
  }
  if (first) yield first;
}

function* drawRequests(recipe: Recipe, timeZone: string): Generator<DrawnRequest> {
  const random = seeded(recipe.seed, 0);
  const demand = runningTotals(recipe.pools.map((pool) => pool.weight));
  // Earlier names are busier, as a few users and hosts are at any site.
  const skewed = (size: number): number => Math.floor(random() ** 1.6 * size);

  for (const atMs of arrivals(recipe, timeZone, random)) {
    const { vendor, feature } = recipe.pools[pickWeighted(demand, random)] as Recipe["pools"][number];
    const user = skewed(recipe.users.length);
    const group = recipe.groups[user % recipe.groups.length];
    yield {
      atMs,
      vendor,
      feature,
      user: recipe.users[user] as string,
      clientHost: recipe.clientHosts[skewed(recipe.clientHosts.length)] as string,
      seats: 1 + Math.floor(random() ** 4 * recipe.maxSeats),
      groups: group === undefined ? [] : [group],
      queue: recipe.queues[skewed(recipe.queues.length)],
      project: recipe.projects[skewed(recipe.projects.length)],
      durationMs: Math.max(1, Math.round(recipe.medianDurationMs * Math.exp(DURATION_SPREAD * normal(random)))),
    };
  }
}

function arrivals(recipe: Recipe, timeZone: string, random: Random): Float64Array {
  const next = arrivalSampler(recipe, timeZone, random);
  return new Float64Array(recipe.count).map(() => Math.floor(next())).sort();
}

function arrivalSampler(recipe: Recipe, timeZone: string, random: Random): () => number {
  const { shape, spanMs, bursts } = recipe;
  if (shape === "steady") return () => random() * spanMs;
  if (shape === "burst") {
    const gapMs = spanMs / bursts;
    return () => Math.floor(random() * bursts) * gapMs + random() * Math.min(1000, gapMs);
  }
  const slots = Math.ceil(spanMs / QUARTER_HOUR_MS);
  const slotMs = spanMs / slots;
  const start = Date.parse(recipe.start);
  const clock = new Intl.DateTimeFormat("en-US", { timeZone, weekday: "short", hour: "numeric", hourCycle: "h23" });
  const demand = runningTotals(Array.from({ length: slots }, (_, slot) => demandAt(clock, start + slot * slotMs)));
  return () => (pickWeighted(demand, random) + random()) * slotMs;
}

function demandAt(clock: Intl.DateTimeFormat, instant: number): number {
  const { weekday, hour } = Object.fromEntries(clock.formatToParts(instant).map((part) => [part.type, part.value]));
  return weekday === "Sat" || weekday === "Sun" ? WEEKEND_DEMAND : (HOURLY_DEMAND[Number(hour)] as number);
}

function runningTotals(weights: number[]): number[] {
  let total = 0;
  return weights.map((weight) => (total += weight));
}

function pickWeighted(totals: number[], random: Random): number {
  const point = random() * (totals.at(-1) as number);
  let low = 0;
  let high = totals.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((totals[middle] as number) > point) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Box-Muller. */
function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
