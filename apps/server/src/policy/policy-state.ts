import {
  applyEdits,
  compilePolicy,
  compilePolicyInSteps,
  type DocumentKind,
  EMPTY_POLICY_SET,
  type Policy,
  type PolicySet,
  type Pool,
  poolLabel,
} from "@usher/engine";
import { runPaced } from "../http/pace.ts";
import type { WritePlan } from "./changes.ts";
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

export function applyPlan(set: PolicySet, { edits, poolOrder }: WritePlan): PolicySet {
  const edited = applyEdits(set, edits);
  return poolOrder ? { ...edited, pools: inOrder(edited.pools, poolOrder) } : edited;
}

export function decidesAlike(a: PolicySet, b: PolicySet): boolean {
  return a.rules === b.rules && a.reservations === b.reservations && a.lists === b.lists;
}

const compiled = new WeakMap<PolicySet, Policy>();

/** `known` is a state whose compiled policy may do. */
export async function compileState(set: PolicySet, revision: number, known: PolicyState): Promise<PolicyState> {
  const policy = decidesAlike(set, known)
    ? known.policy
    : (compiled.get(set) ?? (await runPaced(compilePolicyInSteps({ ...set, timeZone: known.policy.timeZone }))));
  compiled.set(set, policy);
  return { ...set, revision, policy };
}
