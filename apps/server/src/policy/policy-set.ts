import { byId, byRunningOrder, type Pool, poolLabel, type Reservation, type Rule } from "@usher/engine";
import type { Check } from "./check.ts";

export const KINDS = ["rule", "reservation", "pool", "check"] as const;
export type Kind = (typeof KINDS)[number];
export type Section = `${Kind}s`;

export interface Documents {
  rule: Rule;
  reservation: Reservation;
  pool: Pool;
  check: Check;
  /** The pools' labels. Kept apart, so that adding one pool changes no other. */
  poolOrder: string[];
}

/** Everything that has a history. Rules are in running order, pools as they were given, the others by id. */
export type PolicySet = { readonly [K in Kind as `${K}s`]: readonly Documents[K][] };

export const EMPTY_SET: PolicySet = { rules: [], reservations: [], pools: [], checks: [] };

/** `null` is an item that does not exist. */
export type ChangeOf<K extends keyof Documents> = {
  kind: K;
  id: string;
  before: Documents[K] | null;
  after: Documents[K] | null;
};
export type Change = { [K in keyof Documents]: ChangeOf<K> }[keyof Documents];

/** The half of a change that is needed to apply it. */
export type Edit = Pick<Change, "kind" | "id" | "after">;

export function idOf(document: Documents[Kind]): string {
  return "id" in document ? document.id : poolLabel(document);
}

export function itemsOf<K extends Kind>(set: PolicySet, kind: K): readonly Documents[K][] {
  return set[`${kind}s` as Section] as readonly Documents[K][];
}

export function findItem<K extends Kind>(set: PolicySet, kind: K, id: string): Documents[K] | undefined {
  return itemsOf(set, kind).find((item) => idOf(item) === id);
}

/** Documents have been through their schemas, which fix the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || (a !== null && b !== null && JSON.stringify(a) === JSON.stringify(b));
}

function edited<K extends Kind>(
  set: PolicySet,
  kind: K,
  edits: readonly Edit[],
  order: (a: Documents[K], b: Documents[K]) => number,
): readonly Documents[K][] {
  const afters = new Map(edits.filter((edit) => edit.kind === kind).map(({ id, after }) => [id, after]));
  if (afters.size === 0) return itemsOf(set, kind);
  const kept = itemsOf(set, kind).filter((item) => !afters.has(idOf(item)));
  return kept.concat([...afters.values()].filter((after) => after !== null) as Documents[K][]).sort(order);
}

/** Whatever the edits leave alone keeps its identity, which is what compiled rules are cached by. */
export function applyEdits(set: PolicySet, edits: readonly Edit[]): PolicySet {
  const newOrder = edits.find(({ kind }) => kind === "poolOrder");
  const labels = newOrder ? ((newOrder.after ?? []) as string[]) : set.pools.map(poolLabel);
  const places = new Map(labels.map((label, place) => [label, place]));
  const byPlace = (a: Pool, b: Pool): number => (places.get(poolLabel(a)) ?? 0) - (places.get(poolLabel(b)) ?? 0);
  const pools = edited(set, "pool", edits, byPlace);
  return {
    rules: edited(set, "rule", edits, byRunningOrder),
    reservations: edited(set, "reservation", edits, byId),
    pools: newOrder ? pools.toSorted(byPlace) : pools,
    checks: edited(set, "check", edits, byId),
  };
}

function changesOfKind(kind: Kind, from: readonly Documents[Kind][], to: readonly Documents[Kind][]): Change[] {
  const unmatched = new Map(from.map((item) => [idOf(item), item]));
  const changes: ChangeOf<Kind>[] = [];
  for (const after of to) {
    const id = idOf(after);
    const before = unmatched.get(id) ?? null;
    unmatched.delete(id);
    if (!isSame(before, after)) changes.push({ kind, id, before, after });
  }
  for (const [id, before] of unmatched) changes.push({ kind, id, before, after: null });
  return changes.sort(byId) as Change[];
}

/** What it takes to reach `wanted`. A section that it leaves out stays as it is. */
export function changesBetween(set: PolicySet, wanted: Partial<PolicySet>): Change[] {
  const changes = KINDS.flatMap((kind) => {
    const [from, to] = [itemsOf(set, kind), wanted[`${kind}s`]];
    return to === undefined || to === from ? [] : changesOfKind(kind, from, to);
  });
  const [before, after] = [set.pools.map(poolLabel), (wanted.pools ?? set.pools).map(poolLabel)];
  return isSame(before, after) ? changes : [...changes, { kind: "poolOrder", id: "", before, after }];
}

/** The changes worth showing: the order of pools follows from adding or removing one, so it shows only alone. */
export function visibleChanges(changes: readonly Change[]): readonly Change[] {
  return changes.length > 1 && changes.at(-1)?.kind === "poolOrder" ? changes.slice(0, -1) : changes;
}

/** The section with one item replaced in its place, added, or (given null) removed. */
export function withItem<K extends Kind>(
  set: PolicySet,
  kind: K,
  id: string,
  document: Documents[K] | null,
): Partial<PolicySet> {
  const items = itemsOf(set, kind);
  const place = items.findIndex((item) => idOf(item) === id);
  return { [`${kind}s`]: items.toSpliced(place < 0 ? items.length : place, 1, ...(document ? [document] : [])) };
}
