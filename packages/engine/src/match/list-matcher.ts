import type { Operator } from "../catalog/operators.ts";
import type { NamedList } from "../model/rule.ts";
import { type Address, type Network, parseNetwork } from "./network.ts";
import { endHash, fixedEnd, foldCase, matchesFolded } from "./pattern.ts";

/** The values of each named list, by id. */
export type ListValues = ReadonlyMap<string, readonly string[]>;
export const NO_LISTS: ListValues = new Map();

export function listValues(lists: readonly NamedList[]): ListValues {
  return new Map(lists.map(({ id, values }) => [id, values]));
}

/** Whether a comparison holds for any of a list's values, in a time that barely grows with the list. */
export type ListMatcher = (subject: unknown) => boolean;

function anyName(values: readonly string[]): ListMatcher {
  const names = new Set<unknown>(values);
  return (subject) => (Array.isArray(subject) ? subject.some((name) => names.has(name)) : names.has(subject));
}

/** Patterns are filed under their fixed start or end, so that a value meets only those that share it. */
function anyPattern(values: readonly string[]): ListMatcher {
  const literals = new Set<string>();
  const bySize = new Map<number, Map<number, string[]>>();
  for (const pattern of values.map(foldCase)) {
    if (!/[*?]/.test(pattern)) {
      literals.add(pattern);
      continue;
    }
    const size = fixedEnd(pattern);
    const byHash = bySize.get(size) ?? new Map<number, string[]>();
    const hash = endHash(pattern, size, true);
    const alike = byHash.get(hash) ?? [];
    alike.push(pattern);
    bySize.set(size, byHash.set(hash, alike));
  }
  return (subject) => {
    const folded = foldCase(subject as string);
    if (literals.has(folded)) return true;
    for (const [size, byHash] of bySize) {
      if (byHash.get(endHash(folded, size, true))?.some((pattern) => matchesFolded(pattern, folded, true))) return true;
    }
    return false;
  };
}

function anyNetwork(values: readonly string[]): ListMatcher {
  const sorted = values.flatMap((text) => parseNetwork(text) ?? []);
  sorted.sort((a, b) => (a.first < b.first ? -1 : Number(a.first > b.first)));
  const apart: Network[] = [];
  for (const network of sorted) {
    const previous = apart.at(-1);
    if (previous === undefined || network.first > previous.last) apart.push(network);
    else if (network.last > previous.last) previous.last = network.last;
  }
  return (subject) => {
    if (subject === null) return false;
    let [low, high] = [0, apart.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((apart[middle] as Network).last < (subject as Address)) low = middle + 1;
      else high = middle;
    }
    return low < apart.length && (apart[low] as Network).first <= (subject as Address);
  };
}

const prepared = new WeakMap<readonly string[], Map<unknown, ListMatcher>>();

/** One for each list and kind of operator, however many rules use it. */
export function listMatcher(values: readonly string[], op: Operator): ListMatcher {
  const prepare = op === "matches" ? anyPattern : op === "inNetwork" ? anyNetwork : anyName;
  const byKind = prepared.get(values) ?? new Map<unknown, ListMatcher>();
  const matcher = byKind.get(prepare) ?? prepare(values);
  prepared.set(values, byKind.set(prepare, matcher));
  return matcher;
}
