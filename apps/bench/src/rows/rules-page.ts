import type { Page } from "@playwright/test";
import { FIRST_LOAD_BUDGET_KB, firstLoadKb } from "../../../../e2e/support/first-load.ts";
import { withConsole } from "../console-page.ts";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { type Serving, savePolicy, withProduct } from "../product.ts";
import { makePools, makeRules } from "../workloads.ts";

const ROUNDS = 5;
const SIZES = [1000, 10_000];

async function timeList(page: Page, usher: Serving, count: number): Promise<Figure[]> {
  const rules = makeRules("by feature", count);
  await savePolicy(usher, { rules, reservations: [], pools: makePools() });
  // The set is analysed once, in a worker; that has a row of its own.
  await usher.call("GET", "/findings");

  const firstRow = page
    .getByRole("row")
    .filter({ has: page.getByRole("switch") })
    .first();
  const counted = (text: string): Promise<void> => page.getByText(text).waitFor();

  async function open(): Promise<void> {
    await page.goto(usher.url);
    await counted(" in all");
  }

  async function search(): Promise<void> {
    await page.getByRole("searchbox").fill(rules.at(-1)?.id ?? "");
    await counted(` of ${(count + 2).toLocaleString("en")}`);
  }

  async function toggle(): Promise<void> {
    const wasOn = await firstRow.getByRole("switch").isChecked();
    await firstRow.getByRole("switch").press("Space");
    await firstRow.getByText(wasOn ? /^disabled$/i : /^enabled$/i).waitFor();
  }

  const opened = (work: () => Promise<void>) => (): Promise<number> => open().then(() => elapsedMs(work));
  const times = await interleave(ROUNDS, {
    Opening: () => elapsedMs(open),
    "The first search of": opened(search),
    "A switch in": opened(toggle),
  });
  return Object.entries(times).map(([what, ms]) => ({
    what: `${what} a list of ${count.toLocaleString("en")} rules`,
    usher: median(ms),
    unit: "ms",
    better: "lower",
  }));
}

async function measure(page: Page, usher: Serving): Promise<Figure[]> {
  const script = await firstLoadKb(page, usher.url);
  const figures: Figure[] = [
    {
      what: "First load of the rules page, gzipped script",
      usher: script,
      unit: "kB",
      better: "lower",
      goal: FIRST_LOAD_BUDGET_KB,
    },
  ];
  for (const count of SIZES) figures.push(...(await timeList(page, usher, count)));
  return figures;
}

export async function* run(): AsyncIterable<Figure> {
  yield* await withProduct((usher) => withConsole((page) => measure(page, usher)), ["--demo"]);
}
