import { deepStrictEqual } from "node:assert";
import { chromium } from "@playwright/test";
import type { Condition } from "@usher/engine";
import { chromiumOnPath } from "../../../../e2e/support/chromium.ts";
import { buildPeerPage, peerEditor, usherEditor } from "../editor/contestants.ts";
import { type Timings, typeKeys } from "../editor/type-keys.ts";
import { type Figure, interleave, median } from "../harness.ts";
import { type Serving, TEST_TOKENS, withProduct } from "../product.ts";

/** The peer takes long over the larger size, where the gap is far wider than the noise. */
const SIZES = [
  { size: 200, roundCount: 3 },
  { size: 2000, roundCount: 1 },
];
const GROUP_SIZE = 10;

function users(count: number, from = 0): Condition[] {
  return Array.from({ length: count }, (_, index) => ({
    type: "compare",
    fact: "user",
    op: "eq",
    value: `u${from + index}`,
  }));
}

const SHAPES = {
  flat: (size: number): Condition => ({ type: "anyOf", items: users(size) }),
  grouped: (size: number): Condition => ({
    type: "anyOf",
    items: Array.from({ length: size / GROUP_SIZE }, (_, index) => ({
      type: "anyOf",
      items: users(GROUP_SIZE, index * GROUP_SIZE),
    })),
  }),
};

function toFigures(label: string, rounds: Record<"usher" | "peer", Timings[]>): Figure[] {
  deepStrictEqual(rounds.usher[0]?.values, rounds.peer[0]?.values);
  function figure(what: string, measure: Exclude<keyof Timings, "values">, unit = "ms"): Figure {
    const typical = (side: Timings[]): number => median(side.map((round) => round[measure]));
    const peer = { name: "react-querybuilder", value: typical(rounds.peer) };
    return { what: `${what}, ${label}`, usher: typical(rounds.usher), unit, better: "lower", peer };
  }
  return [
    { ...figure("Each key", "keyMs"), goal: 2 },
    figure("Script alone for each key", "keyScriptMs"),
    { ...figure("Rows rendered for a key", "rowsRendered", "row"), peer: undefined, goal: 1 },
    { ...figure("Checks, JSON and dry run once the keys stop", "afterMs"), peer: undefined },
    { ...figure("Opening in an empty tab (for Usher, the whole console)", "openMs"), goal: 2 },
    { ...figure("Opening from a loaded page (for Usher, the rules list)", "enterMs"), goal: 2 },
  ];
}

async function measure(usher: Serving): Promise<Figure[]> {
  const peerPage = await buildPeerPage();
  const browser = await chromium.launch({ executablePath: process.env.USHER_CHROMIUM ?? chromiumOnPath() });
  try {
    const extraHTTPHeaders = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
    const context = await browser.newContext({
      extraHTTPHeaders,
      locale: "en-GB",
      viewport: { width: 1440, height: 900 },
    });
    context.setDefaultTimeout(300_000);
    const figures: Figure[] = [];
    for (const { size, roundCount } of SIZES) {
      for (const [shape, makeCondition] of Object.entries(SHAPES)) {
        const ours = await usherEditor(usher, `${shape}-${size}`, makeCondition(size));
        const theirs = peerEditor(peerPage, makeCondition(size));
        const rounds = await interleave(roundCount, {
          usher: () => typeKeys(context, ours),
          peer: () => typeKeys(context, theirs),
        });
        figures.push(...toFigures(`${size} conditions, ${shape}`, rounds));
      }
    }
    return figures;
  } finally {
    await browser.close();
  }
}

export async function* run(): AsyncIterable<Figure> {
  yield* await withProduct(measure, ["--demo"]);
}
