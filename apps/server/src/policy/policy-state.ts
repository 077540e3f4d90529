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

/** Compiled rules are cached one by one, so many can be compiled in slices that leave the server answering. */
async function compileInSlices(state: PolicyState, set: PolicySet, { edits }: Plan): Promise<Policy> {
  const { timeZone } = state.policy;
  const { lists } = set;
  const editedIds = (kind: DocumentKind): Set<string> =>
    new Set(edits.filter((edit) => edit.kind === kind).map(({ id }) => id));
  const [ruleIds, listIds] = [editedIds("rule"), editedIds("list")];
  for await (const slice of paced(batches(set.rules, RULES_PER_SLICE))) {
    const rules = slice.filter((rule) => listUses(rule).some(({ list }) => listIds.has(list)) || ruleIds.has(rule.id));
    if (rules.length > 0) compilePolicy({ rules, lists, timeZone });
  }
  return compilePolicy({ ...set, timeZone });
}

export async function nextState(state: PolicyState, plan: Plan, revision: number): Promise<PolicyState> {
  const set = applyEdits(state, plan.edits);
  const pools = plan.poolOrder ? inOrder(set.pools, plan.poolOrder) : set.pools;
  const decidesAlike =
    set.rules === state.rules && set.reservations === state.reservations && set.lists === state.lists;
  return { ...set, pools, revision, policy: decidesAlike ? state.policy : await compileInSlices(state, set, plan) };
}
