import type { Domain } from "./domain.ts";
import { all, type Formula, holdsAt, type Junction, not, type Point, type Variable } from "./formula.ts";

/** The values that each variable may still take. One that is absent may take any. */
export type Model = ReadonlyMap<Variable, Domain>;

export type Solution = Model | "impossible" | "gaveUp";

/** Work is counted in steps, not time, so that the same rules always get the same findings. */
const STEPS_FOR_ONE_QUESTION = 60_000;
const STEPS_FOR_ALL_QUESTIONS = 60_000_000;
const MAX_COVERS = 64;

export function domainIn<D extends Domain>(model: Model, variable: Variable): D {
  return (model.get(variable) ?? variable.universe) as D;
}

/** A backtracking search over domains. It never says "impossible" without having tried every branch. */
export class Solver {
  private totalLeft = STEPS_FOR_ALL_QUESTIONS;
  private stepsLeft = 0;

  /** `isCoherent` refuses a model whose variables cannot all take their values together. */
  constructor(private readonly isCoherent: (model: Model) => boolean) {}

  solve(formula: Formula): Solution {
    return this.withBudget(() => this.search([formula], new Map()));
  }

  /**
   * Proves that whatever meets `formula` meets some cover, and says which were needed. It takes an example, finds a
   * cover that holds there, rules that cover out, and repeats; so the usual answer, no, costs one look at each cover.
   */
  cover<Cover>(
    formula: Formula,
    coversNear: (point: Point) => readonly Cover[],
    formulaOf: (cover: Cover) => Formula,
  ): Cover[] | "uncovered" | "gaveUp" {
    return this.withBudget(() => {
      const used: Cover[] = [];
      const remainder = [formula];
      while (used.length <= MAX_COVERS) {
        const model = this.search([all(remainder)], new Map());
        if (model === "impossible") return used;
        const valueFor = model === "gaveUp" ? undefined : exampleOf(model);
        if (valueFor === undefined) return "gaveUp";
        const next = coversNear(valueFor).find((cover) => holdsAt(formulaOf(cover), valueFor));
        if (next === undefined) return "uncovered";
        used.push(next);
        remainder.push(not(formulaOf(next)));
      }
      return "gaveUp";
    });
  }

  private withBudget<Answer>(ask: () => Answer): Answer {
    const allowed = Math.min(STEPS_FOR_ONE_QUESTION, this.totalLeft);
    this.stepsLeft = allowed;
    const answer = ask();
    this.totalLeft -= allowed - this.stepsLeft;
    return answer;
  }

  private isPossible(formula: Formula, model: Model): boolean {
    if (formula.kind !== "atom")
      return formula.items[formula.kind === "all" ? "every" : "some"]((item) => this.isPossible(item, model));
    this.stepsLeft--;
    return !domainIn(model, formula.variable).intersect(formula.holds).isEmpty();
  }

  /** Narrows the model by every atom that must hold, and gives back the choices that remain. */
  private assume(formulas: Formula[], model: Map<Variable, Domain>): Junction[] | undefined {
    const choices: Junction[] = [];
    for (let formula = formulas.pop(); formula !== undefined; formula = formulas.pop()) {
      this.stepsLeft--;
      if (formula.kind === "atom") {
        const narrowed = domainIn(model, formula.variable).intersect(formula.holds);
        if (narrowed.isEmpty()) return undefined;
        model.set(formula.variable, narrowed);
      } else if (formula.kind === "any") choices.push(formula);
      else for (const item of formula.items) formulas.push(item);
    }
    return choices;
  }

  private search(formulas: Formula[], model: Map<Variable, Domain>): Solution {
    if (this.stepsLeft <= 0) return "gaveUp";
    const choices = this.assume(formulas, model);
    if (choices === undefined) return "impossible";
    if (choices.length === 0) return this.isCoherent(model) ? model : "impossible";

    const [narrowest, ...others] = choices
      .map(({ items }): Junction => ({ kind: "any", items: items.filter((item) => this.isPossible(item, model)) }))
      .sort((a, b) => a.items.length - b.items.length) as [Junction, ...Junction[]];
    const failed: Formula[] = [];
    for (const option of narrowest.items) {
      const solution = this.search([...others, ...failed, option], new Map(model));
      if (solution !== "impossible") return solution;
      // What failed once need not be met again under a later option.
      if (option.kind === "atom") failed.push(not(option));
    }
    return "impossible";
  }
}

function exampleOf(model: Model): Point | undefined {
  const values = new Map([...model].map(([variable, domain]) => [variable, domain.example()]));
  if ([...values.values()].includes(undefined)) return undefined;
  return (variable) => values.get(variable) ?? values.set(variable, variable.universe.example()).get(variable);
}
