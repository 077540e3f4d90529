import {
  applyEdits,
  compilePolicy,
  type DocumentKind,
  EMPTY_POLICY_SET,
  listUses,
  type Policy,
  type PolicySet,
  type Pool,
  poolLabel,
  type Rule,
} from "@usher/engine";
import { batches, paced } from "../http/pace.ts";
import type { Plan } from "./changes.ts";
import type { DocumentName } from "./edits.ts";

/** The set as of one revision. Nothing in it is ever changed in place. */
export interface PolicyState extends PolicySet {
  readonly revision: number;
  readonly policy: Policy;
}

/** The latest state. */
export interface SavedPolicy extends PolicyState {
  /** The revision that last wrote each id, deletions included. */
  readonly versions: Record<DocumentKind, ReadonlyMap<string, number>>;
}

const RULES_PER_SLICE = 20;

export function emptyPolicy(timeZone: string): SavedPolicy {
  const none = new Map<string, number>();
  const versions = { rule: none, reservation: none, list: none, pool: none, check: none };
  return { ...EMPTY_POLICY_SET, revision: 0, policy: compilePolicy({ rules: [], timeZone }), versions };
}

export function savedVersion({ versions }: SavedPolicy, { kind, id }: DocumentName): number {
  return versions[kind].get(id) ?? 0;
}

export function withVersions(
  state: PolicyState,
  { versions }: SavedPolicy,
  written: readonly (DocumentName & { revision?: number })[],
): SavedPolicy {
  const edited: Partial<Record<DocumentKind, Map<string, number>>> = {};
  for (const { kind, id, revision = state.revision } of written) {
    edited[kind] ??= new Map(versions[kind]);
    edited[kind].set(id, revision);
  }
  return { ...state, versions: { ...versions, ...edited } };
}

function inOrder(pools: readonly Pool[], labels: readonly string[]): readonly Pool[] {
  const places = new Map(labels.map((label, place) => [label, place]));
  const placed = pools.map((pool) => ({ pool, place: places.get(poolLabel(pool)) ?? labels.length }));
  const ordered = placed.sort((a, b) => a.place - b.place).map(({ pool }) => pool);
  return ordered.every((pool, place) => pool === pools[place]) ? pools : ordered;
}

export function applyPlan(set: PolicySet, { edits, poolOrder }: Plan): PolicySet {
  const edited = applyEdits(set, edits);
  return poolOrder ? { ...edited, pools: inOrder(edited.pools, poolOrder) } : edited;
}

export function decidesAlike(a: PolicySet, b: PolicySet): boolean {
  return a.rules === b.rules && a.reservations === b.reservations && a.lists === b.lists;
}

const compiled = new WeakMap<PolicySet, Policy>();

/** Compiled rules are cached one by one, so those that `known` lacks are compiled in slices that leave the server answering. */
async function compileInSlices(set: PolicySet, known: PolicyState): Promise<Policy> {
  const { timeZone } = known.policy;
  const { lists } = set;
  const knownRules = new Set(known.rules);
  const isNew = (rule: Rule): boolean => !knownRules.has(rule) || (lists !== known.lists && listUses(rule).length > 0);
  for await (const slice of paced(batches(set.rules, RULES_PER_SLICE))) {
    const rules = slice.filter(isNew);
    if (rules.length > 0) compilePolicy({ rules, lists, timeZone });
  }
  return compilePolicy({ ...set, timeZone });
}

/** `known` is a state that shares most of the set's documents. */
export async function compileState(set: PolicySet, revision: number, known: PolicyState): Promise<PolicyState> {
  const policy = decidesAlike(set, known) ? known.policy : (compiled.get(set) ?? (await compileInSlices(set, known)));
  compiled.set(set, policy);
  return { ...set, revision, policy };
}
