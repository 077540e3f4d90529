import { type Action, type Compare, comparesOf, type Reservation, type Rule } from "./rule.ts";

/** What a licence server's options file cannot say. */
export type Unsayable =
  { what: "dates" | "during" } | { what: "comparison"; compare: Compare } | { what: "action"; action: Action };

function isSayable(action: Action): boolean {
  if (action.kind !== "Limit") return action.kind === "Deny";
  const { seats, per, borrow } = action.params;
  return seats !== undefined && per !== "project" && !borrow;
}

/** Nothing if the file can say it. A limit or a reservation also needs a pool of one server. */
export function whyNotForDesktops(document: Rule | Reservation): Unsayable | undefined {
  if (document.effectiveFrom !== undefined || document.effectiveTo !== undefined) return { what: "dates" };
  for (const { compare } of comparesOf(document.when)) {
    if (!["vendor", "feature", "user"].includes(compare.fact) || compare.op === "matches")
      return { what: "comparison", compare };
  }
  if (!("then" in document)) return document.during && { what: "during" };
  const action = document.then.find((each) => !isSayable(each));
  return action && { what: "action", action };
}
