import { type ListValues, type Reservation, type Rule, statusAt } from "@usher/engine";
import { all, type Formula } from "../logic/formula.ts";
import { inWindow, meaningOf } from "../meaning.ts";
import type { Study } from "../study.ts";
import { isOneOf, variableOf } from "../variables.ts";

function reservationHolds(reservation: Reservation, lists: ListValues): Formula {
  const { vendor, feature, when, during } = reservation;
  const inPool = [isOneOf(variableOf("vendor"), [vendor]), isOneOf(variableOf("feature"), [feature])];
  return all([...inPool, meaningOf(when, lists), during ? meaningOf(during, lists) : all([]), inWindow(reservation)]);
}

/** Reports what has expired or cannot be true, and says whether it may ever match. */
export function checkCanMatch(study: Study, item: Rule | Reservation): boolean {
  const { words, solver } = study;
  if (statusAt({ ...item, enabled: true }, study.input.now) === "expired") {
    study.report("Expired", item, words.expired(item.id, item.effectiveTo as string), { path: "effectiveTo" });
    return false;
  }
  const solution = solver.solve(
    all(["then" in item ? study.facts(item).matches : reservationHolds(item, study.lists), study.fromNowOn]),
  );
  if (solution === "gaveUp") study.undecided.add(item.id);
  if (solution !== "impossible") return true;
  const onlyInWindow =
    item.effectiveTo !== undefined && solver.solve(meaningOf(item.when, study.lists)) !== "impossible";
  study.report("NeverMatches", item, onlyInWindow ? words.neverInWindow(item.id) : words.neverMatches(item.id), {
    path: "when",
  });
  return false;
}
