import { shortlister } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import type { Formula, Point } from "../logic/formula.ts";
import type { RuleFacts } from "../rule-facts.ts";
import { factVariable, requestAt } from "../variables.ts";

/** A rule, and where it gets ahead of others. */
export interface Cover {
  facts: RuleFacts;
  formula: Formula;
}

export type Covers = (point: Point) => Cover[];
export type CoverIndex = (keep: (facts: RuleFacts) => boolean) => Covers;

export const runsBefore =
  (priority: number) =>
  ({ rule }: RuleFacts): boolean =>
    rule.priority < priority;

/** Looks covers up in the engine's index, so that a rule is compared with its neighbours and not with every other. */
export function indexCovers({ lists }: Analyser, covers: Cover[]): CoverIndex {
  const shortlist = shortlister(covers, ({ facts }) => facts.rule, lists);
  return (keep) => (point) =>
    shortlist(requestAt(point, point(factVariable("seatsRequested")) as number)).filter(({ facts }) => keep(facts));
}
