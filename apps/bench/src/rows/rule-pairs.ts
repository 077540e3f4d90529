import { DAY_MS } from "@usher/engine";
import { replay } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { describeTrial, drawTrial, type Trial, trialJobs, trialSetup } from "../queue/rule-pairs.ts";
import { Site } from "../site.ts";

const DRAWN = 20;
const ROUNDS = 3;
const CAP = "8 seats a user";

/** The hardest that are known. */
export const KNOWN_TRIALS: Trial[] = [
  { templates: [CAP, "a reservation"], load: 0.95, mostSeats: 4 },
  { templates: [CAP, "big jobs at night"], load: 0.95, mostSeats: 8, users: 200 },
  { templates: [CAP], load: 1.3, mostSeats: 4, hasTwoLicences: true },
  { templates: [CAP, "leave seats for desktops"], load: 1.3, mostSeats: 4 },
  { templates: [CAP, "shed load"], load: 1.3, mostSeats: 4 },
  { templates: [], load: 1.3, mostSeats: 4, hasTimeLimits: true, hasPriorities: true },
  { templates: ["3 seats a user"], load: 0.95, mostSeats: 4 },
  { templates: ["3 seats a user", "shed load"], load: 1.3, mostSeats: 4, users: 20, hasTimeLimits: true },
  { templates: [CAP, "fair shares"], load: 1.3, mostSeats: 8, hasTimeLimits: true, hasPriorities: true },
];

export async function* run(): AsyncIterable<Figure> {
  // Other pairs each day, so that the next such case is found here. Each figure names its own.
  const site = new Site(Math.floor(Date.now() / DAY_MS));
  for (const trial of [...KNOWN_TRIALS, ...Array.from({ length: DRAWN }, () => drawTrial(site))]) {
    const setup = trialSetup(trial);
    const [small, large] = [trialJobs(trial, 10_000), trialJobs(trial, 100_000)];
    const times = await interleave(ROUNDS, {
      small: () => elapsedMs(() => replay(small, setup)),
      large: () => elapsedMs(() => replay(large, setup)),
    });
    const what = `${describeTrial(trial)}: 100,000 jobs in ${Math.round(median(times.large))} ms, beside 10,000`;
    yield { what, usher: median(times.large) / median(times.small), unit: "times as long", better: "lower", goal: 15 };
  }
}
