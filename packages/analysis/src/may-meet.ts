import type { ListValues, Rule } from "@usher/engine";
import { isCoherent } from "./coherence.ts";
import { all, any, type Formula } from "./logic/formula.ts";
import { Solver } from "./logic/solver.ts";
import { conditionFormula } from "./meaning.ts";
import type { Pass } from "./variables.ts";

/** False where it is proven that no request matches a rule of each set, even in the passes of different servers. */
export function mayMeet(some: readonly Rule[], others: readonly Rule[], lists: ListValues): boolean {
  const matchesOne = (rules: readonly Rule[], pass: Pass): Formula =>
    any(rules.map(({ when }) => conditionFormula(when, lists, pass)));
  const solver = new Solver((model) => isCoherent(model, undefined));
  return solver.solve(all([matchesOne(some, 0), matchesOne(others, 1)])) !== "impossible";
}
