import { type ListValues, type Reservation, type Rule, statusAt } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { all, type Formula } from "../logic/formula.ts";
import { conditionFormula, inWindow } from "../meaning.ts";
import { factVariable, isOneOf } from "../variables.ts";

function reservationHolds(reservation: Reservation, lists: ListValues): Formula {
  const { vendor, feature, when, during } = reservation;
  const inPool = [isOneOf(factVariable("vendor"), [vendor]), isOneOf(factVariable("feature"), [feature])];
  return all([
    ...inPool,
    conditionFormula(when, lists),
    during ? conditionFormula(during, lists) : all([]),
    inWindow(reservation),
  ]);
}

/** Reports what has expired or cannot be true, and says whether it may ever match. */
export function checkCanMatch(analyser: Analyser, item: Rule | Reservation): boolean {
  const { words, solver } = analyser;
  if (statusAt({ ...item, enabled: true }, analyser.input.now) === "expired") {
    analyser.report("Expired", item, words.expired(item.id, item.effectiveTo as string), { path: "effectiveTo" });
    return false;
  }
  const solution = solver.solve(
    all(["then" in item ? analyser.facts(item).matches : reservationHolds(item, analyser.lists), analyser.fromNowOn]),
  );
  if (solution === "gaveUp") analyser.undecided.add(item.id);
  if (solution !== "impossible") return true;
  const onlyInWindow =
    item.effectiveTo !== undefined && solver.solve(conditionFormula(item.when, analyser.lists)) !== "impossible";
  analyser.report("NeverMatches", item, onlyInWindow ? words.neverInWindow(item.id) : words.neverMatches(item.id), {
    path: "when",
  });
  return false;
}
