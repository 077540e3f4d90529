import type { Figure } from "./harness.ts";
import { loadMonth, monthHistory, monthPolicy } from "./month-site.ts";
import { type Serving, withRelease } from "./product.ts";
import { TIME_ZONE } from "./workloads.ts";

const REQUESTS = 100_000;
const SITES = [
  { name: "the site", seatShare: 1 },
  { name: "half its seats", seatShare: 0.5 },
];

/** Work on a stored month, through the API, beside an earlier release. `measure` gives a time for each of `works`. */
export async function* besideRelease(
  works: readonly string[],
  goal: number,
  measure: (usher: Serving, workloadId: string) => Promise<number[]>,
): AsyncIterable<Figure> {
  for (const { name, seatShare } of SITES) {
    const timesOf = async (usher: Serving): Promise<number[]> =>
      measure(usher, await loadMonth(usher, monthPolicy(REQUESTS, seatShare), monthHistory(REQUESTS)));
    const { now, earlier } = await withRelease(
      async (usher, release) => ({ now: await timesOf(usher), earlier: release && (await timesOf(release)) }),
      { TZ: TIME_ZONE },
    );
    yield* works.map(
      (work, at): Figure => ({
        what: `${work}, ${REQUESTS.toLocaleString("en")} requests, ${name}`,
        usher: now[at] as number,
        unit: "ms",
        better: "lower",
        ...(earlier && { peer: { name: "the earlier release", value: earlier[at] as number }, goal }),
      }),
    );
  }
}
