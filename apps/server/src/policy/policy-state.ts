import { compilePolicy, type Policy, type Rule } from "@usher/engine";
import { batches, paced } from "./pace.ts";
import { applyEdits, type Edit, EMPTY_SET, type PolicySet } from "./policy-set.ts";

/** The set as of one revision. Nothing in it is ever changed in place. */
export interface PolicyState extends PolicySet {
  readonly revision: number;
  readonly policy: Policy;
}

const RULES_PER_SLICE = 100;

export function emptyState(timeZone: string): PolicyState {
  return { ...EMPTY_SET, revision: 0, policy: compilePolicy({ ...EMPTY_SET, timeZone }) };
}

export async function nextState(
  state: PolicyState,
  edits: readonly Edit[],
  revision: number = state.revision + 1,
): Promise<PolicyState> {
  const { timeZone } = state.policy;
  // Compiled rules are cached one by one, so many new ones can be compiled in slices that leave the server answering.
  const newRules = edits.flatMap(({ kind, after }) => (kind === "rule" && after ? [after as Rule] : []));
  for await (const rules of paced(batches(newRules, RULES_PER_SLICE))) compilePolicy({ rules, timeZone });

  const set = applyEdits(state, edits);
  const decidesAlike = set.rules === state.rules && set.reservations === state.reservations;
  const policy = decidesAlike ? state.policy : compilePolicy({ ...set, timeZone });
  return { ...set, revision, policy };
}
