import { type ListValues, NO_LISTS } from "../match/list-matcher.ts";
import { type Action, type Compare, comparesOf, isListReference, type Reservation, type Rule } from "./rule.ts";

/** What a licence server's options file cannot say. */
export type Unsayable =
  { what: "dates" | "during" } | { what: "comparison"; compare: Compare } | { what: "action"; action: Action };

function isSayable(action: Action): boolean {
  if (action.kind !== "Limit") return action.kind === "Deny";
  const { seats, per, borrow } = action.params;
  return seats !== undefined && per !== "project" && !borrow;
}

/** `matches` without a wildcard is a name in any case, which is how RLM reads every name. */
function testsNames({ fact, op, value }: Compare, lists: ListValues): boolean {
  if (!["vendor", "feature", "user"].includes(fact)) return false;
  if (op !== "matches") return true;
  const patterns = isListReference(value) ? (lists.get(value.list) ?? []) : [String(value)];
  return !patterns.some((pattern) => /[*?]/.test(pattern));
}

/** Nothing if the file can say it. A limit or a reservation also needs a pool of one server. */
export function whyNotForDesktops(document: Rule | Reservation, lists: ListValues = NO_LISTS): Unsayable | undefined {
  if (document.effectiveFrom !== undefined || document.effectiveTo !== undefined) return { what: "dates" };
  for (const { compare } of comparesOf(document.when)) {
    if (!testsNames(compare, lists)) return { what: "comparison", compare };
  }
  if (!("then" in document)) return document.during && { what: "during" };
  const action = document.then.find((each) => !isSayable(each));
  return action && { what: "action", action };
}
