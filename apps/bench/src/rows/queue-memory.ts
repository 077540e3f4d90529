import { HOUR_MS } from "@usher/engine";
import { RequestTableBuilder, replay } from "@usher/simulator";
import { elapsedMs, type Figure } from "../harness.ts";
import { waitingSetup } from "../queue/waiting-setup.ts";
import { makePools, makeRequests, makeRules } from "../workloads.ts";

/** A million requests ask within 17 minutes, and most run for longer. */
export async function* run(): AsyncIterable<Figure> {
  const builder = new RequestTableBuilder(1_000_000);
  const requests = makeRequests(100_000);
  for (let index = 0; index < 1_000_000; index++) {
    const request = requests[index % requests.length] as (typeof requests)[number];
    builder.add({ ...request, atMs: index, durationMs: 1 + ((index * 7_919_003) % (3 * HOUR_MS)) });
  }
  const setup = waitingSetup(makeRules("by feature", 1_000), makePools());
  const ms = await elapsedMs(() => replay(builder.finish(), setup));
  const what = "A million requests waiting at once, 1,000 rules";
  yield { what, usher: process.resourceUsage().maxRSS / 1_024, unit: "MB", better: "lower", goal: 1_000 };
  yield { what, usher: ms / 1_000, unit: "s", better: "lower" };
}
