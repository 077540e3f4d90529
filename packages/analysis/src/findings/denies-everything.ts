import { listValues, type NamedList, type Rule } from "@usher/engine";
import { isCoherent } from "../coherence.ts";
import { all, not } from "../logic/formula.ts";
import { Ranges } from "../logic/ranges.ts";
import { Solver } from "../logic/solver.ts";
import { conditionFormula } from "../meaning.ts";
import { DOWN, factVariable, knows, UP, within } from "../variables.ts";

/** True where it is proven that, while in effect, the rule denies every request that reaches it. */
export function deniesEverything(rule: Rule, lists: readonly NamedList[] = []): boolean {
  if (!rule.enabled || !rule.then.some(({ kind }) => kind === "Deny")) return false;
  const solver = new Solver((model) => isCoherent(model, undefined));
  // A job that is denied on arrival never gets to wait.
  const isNew = within(factVariable("minutesWaited"), Ranges.ofWholeNumbers([0]));
  return (
    solver.solve(all([not(conditionFormula(rule.when, listValues(lists))), isNew, knows(0, UP, DOWN)])) === "impossible"
  );
}
