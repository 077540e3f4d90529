import { compilePolicy, matchingRuleIds } from "@usher/engine";
import { expect, test } from "vitest";
import { makeRules, SHAPE_NAMES, TIME_ZONE } from "../workloads.ts";
import { jsonRulesEngine, zenEngine } from "./async-peers.ts";
import { batchedJsonLogic } from "./batched-peer.ts";
import { makeCases } from "./cases.ts";
import { indexedJsonLogic, jsonLogic } from "./json-logic.ts";

test.each(SHAPE_NAMES)("the peers match the same rules as Usher: %s", { timeout: 120_000 }, async (shape) => {
  const rules = makeRules(shape, 300);
  const policy = compilePolicy({ rules, timeZone: TIME_ZONE });
  const cases = makeCases(1_000);
  const expected = cases.map(({ request, situation, now }) => matchingRuleIds(policy, request, situation, now));
  expect(expected.flat().length).toBeGreaterThan(100);
  for (const peer of [jsonLogic(rules), batchedJsonLogic(rules), indexedJsonLogic(rules)])
    expect(cases.map(peer)).toEqual(expected);
  for (const peer of [jsonRulesEngine(rules), zenEngine(rules)]) {
    for (const [index, asked] of cases.slice(0, 10).entries()) expect(await peer(asked)).toEqual(expected[index]);
  }
});
