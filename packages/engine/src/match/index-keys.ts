import { FACTS, type RequestFact } from "../catalog/facts.ts";
import { listMatcher } from "./list-matcher.ts";
import { type Network, parseNetwork } from "./network.ts";
import type { NormalForm, NormalLeaf } from "./normal-form.ts";
import { endHash, fixedEnd, foldCase } from "./pattern.ts";
import type { Key, Probe } from "./probe.ts";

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
/** Levels multiply. Past this many shelves, testing the rest of a rule costs less than filing it. */
const MAX_SHELVES = 16;

function findLeafCover(conjunct: NormalLeaf): Cover | undefined {
  const { fact, op, value } = conjunct.compare;
  const { group, type } = FACTS[fact];
  if (conjunct.negated || group !== "request" || type === "number" || type === "time") return undefined;
  const { read } = FACTS[fact] as RequestFact;
  if (conjunct.members !== undefined) {
    const kind = op === "inNetwork" ? "listedAddress" : "listed";
    const probe: Probe = { kind, read, size: 0, matcher: listMatcher(conjunct.members, op) };
    return { conjunct, keys: [{ probe, key: 1 }], exact: true };
  }
  if (op === "matches") {
    const pattern = foldCase(value as string);
    const size = fixedEnd(pattern);
    const keys: IndexKey[] = [{ probe: { kind: "end", read, size }, key: endHash(pattern, size, true) }];
    return size === 0 ? undefined : { conjunct, keys, exact: false };
  }
  if (op === "inNetwork") {
    const { first, last } = parseNetwork(value as string) as Network;
    if (typeof first !== "number" || typeof last !== "number") return undefined;
    const size = last - first + 1;
    return { conjunct, keys: [{ probe: { kind: "block", read, size }, key: first / size }], exact: true };
  }
  const probe: Probe = { kind: "whole", read, size: 0 };
  return { conjunct, keys: [...new Set([value].flat() as string[])].map((key) => ({ probe, key })), exact: true };
}

function findCover(conjunct: NormalForm): Cover | undefined {
  if (conjunct.kind === "leaf") return findLeafCover(conjunct);
  const covers = conjunct.items.flatMap((item) => findCover(item) ?? []);
  if (conjunct.kind === "all") {
    const narrowest = covers.sort(byKeyCount)[0];
    return narrowest && { conjunct, keys: narrowest.keys, exact: false };
  }
  if (covers.length < conjunct.items.length) return undefined;
  return { conjunct, keys: covers.flatMap(({ keys }) => keys), exact: covers.every(({ exact }) => exact) };
}

function factOrder([first]: IndexKey[]): number {
  return Object.values(FACTS).findIndex(({ read }) => read === first?.probe.read);
}

function byKeyCount(a: Cover, b: Cover): number {
  return a.keys.length - b.keys.length;
}

/**
 * Picks the keys to file a rule under, level by level, and says which conjuncts are still to be tested.
 */
export function planIndex(conjuncts: NormalForm[]): { levels: IndexKey[][]; untested: NormalForm[] } {
  const chosen: Cover[] = [];
  let shelves = 1;
  for (const cover of conjuncts.flatMap((conjunct) => findCover(conjunct) ?? []).sort(byKeyCount)) {
    if (chosen.length === MAX_LEVELS || (chosen.length > 0 && shelves * cover.keys.length > MAX_SHELVES)) break;
    shelves *= cover.keys.length;
    chosen.push(cover);
  }
  const settled = new Set(chosen.filter(({ exact }) => exact).map(({ conjunct }) => conjunct));
  return {
    // One order of facts for all rules lets them share shelves.
    levels: chosen.map(({ keys }) => keys).sort((a, b) => factOrder(a) - factOrder(b)),
    untested: conjuncts.filter((conjunct) => !settled.has(conjunct)),
  };
}
