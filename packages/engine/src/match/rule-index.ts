import { type EffectiveWindow, isWithin } from "../model/schedule.ts";
import type { IndexKey } from "./index-keys.ts";
import type { RequestFacts } from "./request-facts.ts";
import type { Test } from "./test.ts";

export interface Indexable {
  levels: IndexKey[][];
  /** What is left to test of the request once the keys have matched. */
  onRequest: Test | undefined;
  window: EffectiveWindow | undefined;
}

interface Shelf {
  ranks: number[];
  branches: { slot: number; shelves: Map<string, Shelf> }[];
}

const SHORT_LIST = 24;

function file(shelf: Shelf, rank: number, levels: IndexKey[][], depth: number): void {
  const keys = levels[depth];
  if (keys === undefined) {
    shelf.ranks.push(rank);
    return;
  }
  for (const { slot, value } of keys) {
    let branch = shelf.branches.find((other) => other.slot === slot);
    if (branch === undefined) {
      branch = { slot, shelves: new Map() };
      shelf.branches.push(branch);
    }
    const next = branch.shelves.get(value) ?? { ranks: [], branches: [] };
    branch.shelves.set(value, next);
    file(next, rank, levels, depth + 1);
  }
}

/** An insertion sort for the usual handful, where the built-in sort's set-up costs more than the work. */
function sorted(ranks: number[]): ArrayLike<number> {
  if (ranks.length > SHORT_LIST) return Int32Array.from(ranks).sort();
  for (let next = 1; next < ranks.length; next++) {
    const rank = ranks[next] as number;
    let place = next;
    for (; place > 0 && (ranks[place - 1] as number) > rank; place--) ranks[place] = ranks[place - 1] as number;
    ranks[place] = rank;
  }
  return ranks;
}

/** Files rules under the names that they require, so that a request touches only rules that can match it. */
export class RuleIndex<Entry extends Indexable> {
  private readonly root: Shelf = { ranks: [], branches: [] };

  constructor(private readonly entries: readonly Entry[]) {
    for (const [rank, { levels }] of entries.entries()) file(this.root, rank, levels, 0);
  }

  /** The entries in effect whose conditions on the request hold, in their given order. */
  candidates(facts: RequestFacts): Entry[] {
    const found: number[] = [];
    this.collect(this.root, facts, found);
    const ranks = sorted(found);
    const candidates: Entry[] = [];
    let previous = -1;
    for (let index = 0; index < ranks.length; index++) {
      const rank = ranks[index] as number;
      if (rank !== previous) candidates.push(this.entries[rank] as Entry);
      previous = rank;
    }
    return candidates;
  }

  private collect(shelf: Shelf | undefined, facts: RequestFacts, found: number[]): void {
    if (shelf === undefined) return;
    for (const rank of shelf.ranks) {
      const { window, onRequest } = this.entries[rank] as Entry;
      if (window !== undefined && !isWithin(window, facts.now)) continue;
      if (onRequest === undefined || onRequest.holds(facts)) found.push(rank);
    }
    for (const { slot, shelves } of shelf.branches) {
      const value = facts.value(slot);
      if (typeof value === "string") this.collect(shelves.get(value), facts, found);
      else for (const name of value as string[]) this.collect(shelves.get(name), facts, found);
    }
  }
}
