import { FACTS } from "../catalog/facts.ts";
import { type Network, parseNetwork } from "./network.ts";
import type { NormalForm, NormalLeaf } from "./normal-form.ts";
import { foldCase } from "./pattern.ts";
import type { Key, Probe } from "./probe.ts";
import { slotOf } from "./request-facts.ts";

export interface IndexKey {
  probe: Probe;
  key: Key;
}

/** Keys of which a request must have one for a condition to hold. */
interface Cover {
  conjunct: NormalForm;
  keys: IndexKey[];
  /** Having a key is also enough, so the condition need not be tested again. */
  exact: boolean;
}

const MAX_LEVELS = 3;
const FREE_SHELVES = 16;
/** Each length of prefix costs a look-up, so their number is bounded. */
const MAX_PREFIX = 12;

function leafCover(conjunct: NormalLeaf): Cover | undefined {
  const { fact, op, value } = conjunct.compare;
  const { group, type } = FACTS[fact];
  if (conjunct.negated || group !== "request" || type === "number" || type === "time") return undefined;
  const slot = slotOf(fact);
  if (op === "matches") {
    const pattern = foldCase(value as string);
    const key = (pattern.split(/[*?]/)[0] as string).slice(0, MAX_PREFIX);
    const probe: Probe = { kind: "prefix", slot, size: key.length };
    return key === "" ? undefined : { conjunct, keys: [{ probe, key }], exact: pattern === `${key}*` };
  }
  if (op === "inNetwork") {
    const { first, last } = parseNetwork(value as string) as Network;
    if (typeof first !== "number" || typeof last !== "number") return undefined;
    const size = last - first + 1;
    return { conjunct, keys: [{ probe: { kind: "block", slot, size }, key: first / size }], exact: true };
  }
  const probe: Probe = { kind: "whole", slot, size: 0 };
  return { conjunct, keys: [...new Set([value].flat() as string[])].map((key) => ({ probe, key })), exact: true };
}

function coverOf(conjunct: NormalForm): Cover | undefined {
  if (conjunct.kind === "leaf") return leafCover(conjunct);
  const covers = conjunct.items.flatMap((item) => coverOf(item) ?? []);
  if (conjunct.kind === "all") {
    const narrowest = covers.sort(byKeyCount)[0];
    return narrowest && { conjunct, keys: narrowest.keys, exact: false };
  }
  if (covers.length < conjunct.items.length) return undefined;
  return { conjunct, keys: covers.flatMap(({ keys }) => keys), exact: covers.every(({ exact }) => exact) };
}

function byKeyCount(a: Cover, b: Cover): number {
  return a.keys.length - b.keys.length;
}

/**
 * Picks the keys to file a rule under, level by level, and says which conjuncts are still to be tested.
 * Levels multiply, so one is added only while the index stays in proportion to the rule.
 */
export function planIndex(conjuncts: NormalForm[]): { levels: IndexKey[][]; untested: NormalForm[] } {
  const chosen: Cover[] = [];
  let shelves = 1;
  for (const cover of conjuncts.flatMap((conjunct) => coverOf(conjunct) ?? []).sort(byKeyCount)) {
    if (chosen.length === MAX_LEVELS || shelves * cover.keys.length > FREE_SHELVES + cover.keys.length) break;
    shelves *= cover.keys.length;
    chosen.push(cover);
  }
  const settled = new Set(chosen.filter(({ exact }) => exact).map(({ conjunct }) => conjunct));
  return {
    // One order of facts for all rules lets them share shelves.
    levels: chosen.map(({ keys }) => keys).sort((a, b) => (a[0]?.probe.slot ?? 0) - (b[0]?.probe.slot ?? 0)),
    untested: conjuncts.filter((conjunct) => !settled.has(conjunct)),
  };
}
