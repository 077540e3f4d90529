import type { SeatRequest } from "../model/request.ts";
import { byRunningOrder } from "../model/rule.ts";
import type { IndexKey } from "./index-keys.ts";
import type { Predicate } from "./predicate.ts";
import { isSameProbe, type Key, keysFor, type Probe } from "./probe.ts";
import { RequestFacts } from "./request-facts.ts";

export interface Indexable {
  id: string;
  priority: number;
  levels: IndexKey[][];
  /** What is left to test of the request's own facts once the keys have matched. */
  onFixed: Predicate | undefined;
}

interface Shelf<Entry> {
  entries: Entry[];
  branches: Branch<Entry>[];
}

interface Branch<Entry> extends Probe {
  shelves: Map<Key, Shelf<Entry>>;
  /** Most branches below the root have one key, which is quicker to compare than to look up. */
  onlyKey: Key | undefined;
}

const SHORT_LIST = 16;
const NONE: readonly never[] = [];

function file<Entry extends Indexable>(shelf: Shelf<Entry>, entry: Entry, depth: number): void {
  const keys = entry.levels[depth];
  if (keys === undefined) {
    shelf.entries.push(entry);
    return;
  }
  for (const { probe, key } of keys) {
    let branch = shelf.branches.find((other) => isSameProbe(other, probe));
    if (branch === undefined) {
      const { kind, read, size, matcher } = probe;
      branch = { kind, read, size, matcher, shelves: new Map(), onlyKey: key };
      shelf.branches.push(branch);
    }
    if (key !== branch.onlyKey) branch.onlyKey = undefined;
    const next = branch.shelves.get(key) ?? { entries: [], branches: [] };
    branch.shelves.set(key, next);
    file(next, entry, depth + 1);
  }
}

/** An insertion sort for the usual handful, where the built-in sort's set-up adds up to a fifth to matching. */
function inRunningOrder<Entry extends Indexable>(entries: Entry[]): Entry[] {
  if (entries.length > SHORT_LIST) return [...new Set(entries)].sort(byRunningOrder);
  const sorted: Entry[] = [];
  for (const entry of entries) {
    // A rule is found twice where the request has two of its keys.
    if (sorted.includes(entry)) continue;
    let place = sorted.length;
    for (; place > 0 && byRunningOrder(sorted[place - 1] as Entry, entry) > 0; place--)
      sorted[place] = sorted[place - 1] as Entry;
    sorted[place] = entry;
  }
  return sorted;
}

/** Files rules under the names that they require, so that a request touches only rules that can match it. */
export class RuleIndex<Entry extends Indexable> {
  private readonly root: Shelf<Entry> = { entries: [], branches: [] };
  /** What the search in progress has found. */
  private found: Entry[] | undefined = undefined;
  // Deciding a request, booking it and counting it under limits each ask for its rules.
  private lastRequest: SeatRequest | undefined = undefined;
  private lastAnswer: readonly Entry[] = NONE;

  constructor(entries: readonly Entry[] = NONE) {
    for (const entry of entries) this.add(entry);
  }

  add(entry: Entry): void {
    file(this.root, entry, 0);
    this.lastRequest = undefined;
  }

  /** In running order: the entries that the request could match, at some time and with some counts. */
  possibleFor(request: SeatRequest): readonly Entry[] {
    if (request === this.lastRequest) return this.lastAnswer;
    this.found = undefined;
    this.collect(this.root, RequestFacts.fixed(request));
    const found = this.found as Entry[] | undefined;
    this.lastRequest = request;
    this.lastAnswer = found === undefined || found.length === 1 ? (found ?? NONE) : inRunningOrder(found);
    return this.lastAnswer;
  }

  private collect({ entries, branches }: Shelf<Entry>, facts: RequestFacts): void {
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index] as Entry;
      if (entry.onFixed !== undefined && !entry.onFixed.holds(facts)) continue;
      if (this.found === undefined) this.found = [entry];
      else this.found.push(entry);
    }
    for (let index = 0; index < branches.length; index++) {
      const branch = branches[index] as Branch<Entry>;
      const keys = keysFor(branch, facts);
      if (typeof keys !== "object") this.follow(branch, keys, facts);
      else for (let place = 0; place < keys.length; place++) this.follow(branch, keys[place] as Key, facts);
    }
  }

  private follow({ shelves, onlyKey }: Branch<Entry>, key: Key, facts: RequestFacts): void {
    const shelf = onlyKey === undefined || onlyKey === key ? shelves.get(key) : undefined;
    if (shelf !== undefined) this.collect(shelf, facts);
  }
}
