import type { Rule } from "@usher/engine";
import { isCoherent } from "../coherence.ts";
import { all, not } from "../logic/formula.ts";
import { Solver } from "../logic/solver.ts";
import { meaningOf } from "../meaning.ts";
import { DOWN, knows, UP } from "../variables.ts";

/** True where it is proven that, while in effect, the rule denies every request that reaches it. */
export function deniesEverything(rule: Rule): boolean {
  if (!rule.enabled || !rule.then.some(({ kind }) => kind === "Deny")) return false;
  const solver = new Solver((model) => isCoherent(model, undefined));
  return solver.solve(all([not(meaningOf(rule.when)), knows(0, UP, DOWN)])) === "impossible";
}
