import { strictEqual } from "node:assert";
import { elapsedMs, type Figure, median, percentile } from "../harness.ts";
import { withProduct } from "../product.ts";
import { makePools, makeRules, type Shape } from "../workloads.ts";

const DRAFTS = 20;
const TIME = { unit: "ms", better: "lower" } as const;

function measure(shape: Shape, size: number): Promise<Figure[]> {
  return withProduct(async ({ call }) => {
    const timed = (path: string, body: unknown, method = "POST"): Promise<number> =>
      elapsedMs(async () =>
        strictEqual((await call(method, path, { body, headers: { "If-Match": "*" } })).status, 200),
      );
    const rules = makeRules(shape, size);
    await timed("/policy", { rules, pools: makePools() }, "PUT");
    const drafts: number[] = [];
    for (const rule of rules.slice(0, DRAFTS)) {
      const { id } = rule;
      drafts.push(
        await timed("/analyze/draft", { edits: [{ kind: "rule", id, value: rule }], focus: { subject: "rule", id } }),
      );
    }
    const what = `${shape}, ${size.toLocaleString("en")} rules`;
    let undecided: string[] = [];
    const wholeMs = await elapsedMs(async () => {
      ({ undecided } = (await call("POST", "/analyze", { body: {} })).body);
    });
    return [
      { what: `one draft, median: ${what}`, usher: median(drafts), ...TIME },
      {
        what: `one draft, worst: ${what}`,
        usher: percentile(drafts, 100),
        ...TIME,
        goal: size > 1_000 ? undefined : 1_000,
      },
      { what: `the whole set: ${what}`, usher: wholeMs, ...TIME },
      { what: `undecided: ${what}`, usher: (undecided.length * 100) / size, unit: "%", better: "lower", goal: 5 },
    ];
  });
}

export async function* run(): AsyncIterable<Figure> {
  for (const shape of ["by feature", "mixed", "held out"] as const) {
    for (const size of [1_000, 10_000]) yield* await measure(shape, size);
  }
}
