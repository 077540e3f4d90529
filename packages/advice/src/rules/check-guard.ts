import { applyEdits, type Check, type Edit, type PolicySet, poolLabel } from "@usher/engine";
import type { Change } from "./change.ts";

/** Tells whether a check passes under a policy, as a save of that policy would judge it. */
export type CheckJudge = (set: PolicySet) => (check: Check) => boolean;

/** Makes the test of whether changes break a check that passes today. Only checks on their pools can be. */
export function checkGuard(
  set: PolicySet,
  judge: CheckJudge,
  edits: (changes: readonly Change[]) => Edit[],
): (changes: readonly Change[]) => boolean {
  const passing = set.checks.length === 0 ? [] : set.checks.filter(judge(set));
  return (changes) => {
    const changed = new Set(changes.map(({ pool }) => poolLabel(pool)));
    const exposed = passing.filter(({ requests }) => requests.some((request) => changed.has(poolLabel(request))));
    return exposed.length > 0 && !exposed.every(judge(applyEdits(set, edits(changes))));
  };
}
