import type { Domain } from "./domain.ts";
import { type Formula, holdsAt, type Junction, not, type Point, type Variable } from "./formula.ts";

/** The values that each variable may still take. One that is absent may take any. */
export type Model = ReadonlyMap<Variable, Domain>;

export type Solution = Model | "impossible" | "gaveUp";

type Covering = { formula: Formula };

/** Work is counted in steps, not time, so that the same rules always get the same findings. */
const STEPS_FOR_ONE_QUESTION = 60_000;
const STEPS_FOR_AN_EXAMPLE = 100;
const MAX_COVERS = 128;

export function domainIn<D extends Domain>(model: Model, variable: Variable): D {
  return (model.get(variable) ?? variable.universe) as D;
}

/** A backtracking search over domains. It never says "impossible" without having tried every branch. */
export class Solver {
  private stepsLeft = 0;

  /** `isCoherent` refuses a model whose variables cannot all take their values together. */
  constructor(
    private readonly isCoherent: (model: Model) => boolean,
    private totalLeft: number = STEPS_FOR_ONE_QUESTION,
  ) {}

  get isSpent(): boolean {
    return this.totalLeft <= 0;
  }

  allow(steps: number): void {
    this.totalLeft = Math.max(0, this.totalLeft) + steps;
  }

  /** Counts work done with the answers against the budget too. */
  charge(steps: number): void {
    this.totalLeft -= steps;
  }

  solve(formula: Formula): Solution {
    return this.withBudget(() => this.search([formula], new Map()));
  }

  /**
   * Proves that whatever meets `formula` meets some cover, and says which were needed. It takes an example, finds a
   * cover that holds there, rules that cover out, and repeats; so the usual answer, no, costs one look at each cover.
   */
  cover<Cover extends Covering>(
    formula: Formula,
    coversNear: (point: Point) => readonly Cover[],
    maxCovers = MAX_COVERS,
  ): Cover[] | "uncovered" | "gaveUp" {
    return this.withBudget(() => {
      const used: Cover[] = [];
      // What follows from the covers so far is worked out once, not again for each example.
      const settled = new Map<Variable, Domain>();
      let choices = this.settle([formula], settled);
      while (used.length <= maxCovers) {
        const model = this.choose(choices, settled);
        if (model === "impossible") return used;
        const valueFor = model === "gaveUp" ? undefined : examplePoint(model);
        if (valueFor === undefined) return "gaveUp";
        const near = coversNear(valueFor);
        this.charge(STEPS_FOR_AN_EXAMPLE + near.length);
        const holding = near.filter((cover) => holdsAt(cover.formula, valueFor));
        const next = this.widest(holding, settled);
        if (next === undefined) return "uncovered";
        used.push(next);
        choices = this.settle([...(choices ?? []), not(next.formula)], settled);
      }
      return "gaveUp";
    });
  }

  /** The cover that asks least beyond what is settled. Ruling it out leaves the fewest choices open. */
  private widest<Cover extends Covering>(covers: Cover[], settled: Model): Cover | undefined {
    let [widest, least] = [covers[0], Infinity];
    for (const cover of covers.length > 1 ? covers : []) {
      const size = atomCount(this.simplify(cover.formula, settled));
      if (size < least) [widest, least] = [cover, size];
      if (size === 0) break;
    }
    return widest;
  }

  private withBudget<Answer>(ask: () => Answer): Answer {
    const allowed = Math.min(STEPS_FOR_ONE_QUESTION, this.totalLeft);
    this.stepsLeft = allowed;
    const answer = ask();
    this.totalLeft -= allowed - this.stepsLeft;
    return answer;
  }

  /** What is left of a formula within the model, or the answer where the model already gives it. */
  private simplify(formula: Formula, model: Model): Formula | boolean {
    if (formula.kind === "atom") {
      this.stepsLeft--;
      const domain = domainIn(model, formula.variable);
      return domain.meets(formula.holds) && (!domain.meets(formula.fails) || formula);
    }
    const settling = formula.kind === "any";
    const items: Formula[] = [];
    for (const item of formula.items) {
      const left = this.simplify(item, model);
      if (left === settling) return settling;
      if (typeof left === "object") items.push(left);
    }
    return items.length > 1 ? { kind: formula.kind, items } : (items[0] ?? !settling);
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

  /** Assumes the formulas and every choice that has one option left. Gives back the open choices, or nothing on a clash. */
  private settle(formulas: Formula[], model: Map<Variable, Domain>): Junction[] | undefined {
    for (let pending = formulas; ; ) {
      const choices = this.assume(pending, model);
      const left = choices !== undefined && this.simplify({ kind: "all", items: choices }, model);
      if (typeof left === "boolean") return left ? [] : undefined;
      pending = left.kind === "all" ? [...left.items] : [left];
      if (pending.every((item) => item.kind === "any")) return pending as Junction[];
    }
  }

  private search(formulas: Formula[], model: Map<Variable, Domain>): Solution {
    return this.choose(this.settle(formulas, model), model);
  }

  private choose(choices: Junction[] | undefined, model: Model): Solution {
    if (this.stepsLeft <= 0) return "gaveUp";
    if (choices === undefined) return "impossible";
    const [narrowest, ...others] = choices.toSorted((a, b) => a.items.length - b.items.length);
    if (narrowest === undefined) return this.isCoherent(model) ? model : "impossible";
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

function atomCount(formula: Formula | boolean): number {
  if (typeof formula === "boolean") return 0;
  return formula.kind === "atom" ? 1 : formula.items.reduce((sum, item) => sum + atomCount(item), 0);
}

function examplePoint(model: Model): Point | undefined {
  const values = new Map([...model].map(([variable, domain]) => [variable, domain.example()]));
  if ([...values.values()].includes(undefined)) return undefined;
  return (variable) => values.get(variable) ?? values.set(variable, variable.universe.example()).get(variable);
}
