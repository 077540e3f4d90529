import { deepStrictEqual } from "node:assert";
import { compilePolicy, decide, matchingRuleIds } from "@usher/engine";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { type AsyncMatcher, jsonRulesEngine, zenEngine } from "../matching/async-peers.ts";
import { batchedJsonLogic } from "../matching/batched-peer.ts";
import { makeCases, rateOf, warmUp } from "../matching/cases.ts";
import { indexedJsonLogic, jsonLogic } from "../matching/json-logic.ts";
import type { Case } from "../matching/peer-facts.ts";
import { makeRules, SHAPE_NAMES, type Shape, TIME_ZONE } from "../workloads.ts";

const SIZES = [10, 100, 1_000];
const ROUNDS = 5;
const TURN_MS = 150;
const RATE = { unit: "requests/s", better: "higher" } as const;

const cases = makeCases(5_000);

async function* compare(shape: Shape, size: number): AsyncIterable<Figure> {
  const rules = makeRules(shape, size);
  const policy = compilePolicy({ rules, timeZone: TIME_ZONE });
  const usher = ({ request, situation, now }: Case): readonly string[] =>
    matchingRuleIds(policy, request, situation, now);
  const [plain, batched, indexed] = [jsonLogic(rules), batchedJsonLogic(rules), indexedJsonLogic(rules)];
  const sample = cases.slice(0, 2_000);
  for (const contestant of [usher, plain, batched, indexed]) {
    deepStrictEqual(sample.map(contestant), sample.map(usher));
    warmUp(contestant, cases);
  }

  // These two are too slow for many cases, and are shown on one workload.
  const slowCases = cases.slice(0, Math.ceil(2_000 / size));
  const slowRate = (peer: AsyncMatcher | false) => async (): Promise<number> => {
    if (!peer) return Number.NaN;
    const answers: string[][] = [];
    const tookMs = await elapsedMs(async () => {
      for (const asked of slowCases) answers.push(await peer(asked));
    });
    deepStrictEqual(answers, slowCases.map(usher));
    return (slowCases.length * 1_000) / tookMs;
  };
  const withSlowPeers = shape === SHAPE_NAMES[0];
  const rates = await interleave(ROUNDS, {
    usher: () => rateOf(usher, cases, TURN_MS),
    whole: () => rateOf(({ request, situation, now }) => decide(policy, request, situation, now), cases, TURN_MS),
    plain: () => rateOf(plain, cases, TURN_MS),
    batched: () => rateOf(batched, cases, TURN_MS),
    indexed: () => rateOf(indexed, cases, TURN_MS),
    rulesEngine: slowRate(withSlowPeers && jsonRulesEngine(rules)),
    zen: slowRate(withSlowPeers && zenEngine(rules)),
  });

  const what = `${shape}, ${size.toLocaleString("en")} rules`;
  const beside = (name: string, values: number[], goal?: number): Figure => ({
    what,
    usher: median(rates.usher),
    ...RATE,
    peer: { name, value: median(values) },
    goal,
  });
  const forms = (["plain", "batched", "indexed"] as const).toSorted((a, b) => median(rates[b]) - median(rates[a]));
  for (const form of forms) yield beside(`json-logic-engine, ${form}`, rates[form], form === forms[0] ? 2 : undefined);
  if (withSlowPeers) yield* [beside("json-rules-engine", rates.rulesEngine), beside("zen-engine", rates.zen)];
  yield { what: `${what}, the whole decision`, usher: median(rates.whole), ...RATE };
}

export async function* run(): AsyncIterable<Figure> {
  for (const shape of SHAPE_NAMES) for (const size of SIZES) yield* compare(shape, size);
}
