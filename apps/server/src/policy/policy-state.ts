import { compilePolicy, type Policy } from "@usher/engine";
import { applyEdits, type Edit, EMPTY_SET, type PolicySet } from "./policy-set.ts";

/** The set as of one revision. Nothing in it is ever changed in place. */
export interface PolicyState extends PolicySet {
  readonly revision: number;
  readonly policy: Policy;
}

export function emptyState(timeZone: string): PolicyState {
  return { ...EMPTY_SET, revision: 0, policy: compilePolicy({ ...EMPTY_SET, timeZone }) };
}

export function nextState(
  state: PolicyState,
  edits: readonly Edit[],
  revision: number = state.revision + 1,
): PolicyState {
  const set = applyEdits(state, edits);
  const decidesAlike = set.rules === state.rules && set.reservations === state.reservations;
  const policy = decidesAlike ? state.policy : compilePolicy({ ...set, timeZone: state.policy.timeZone });
  return { ...set, revision, policy };
}
