import { FACTS } from "../catalog/facts.ts";
import type { NormalForm } from "./normal-form.ts";
import { slotOf } from "./request-facts.ts";

export interface IndexKey {
  slot: number;
  value: string;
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

function coverOf(conjunct: NormalForm): Cover | undefined {
  if (conjunct.kind === "leaf") {
    const { fact, op, value } = conjunct.compare;
    const { group, type } = FACTS[fact];
    const isLookup = op === "eq" || op === "in" || op === "containsAny";
    if (conjunct.negated || !isLookup || group !== "request" || type === "number") return undefined;
    const slot = slotOf(fact);
    const keys = [...new Set([value].flat() as string[])].map((name) => ({ slot, value: name }));
    return { conjunct, keys, exact: true };
  }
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
    levels: chosen.map(({ keys }) => keys).sort((a, b) => (a[0]?.slot ?? 0) - (b[0]?.slot ?? 0)),
    untested: conjuncts.filter((conjunct) => !settled.has(conjunct)),
  };
}
