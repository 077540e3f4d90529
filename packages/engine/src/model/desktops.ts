import { type ListValues, NO_LISTS } from "../match/list-matcher.ts";
import { leavesIn, type NormalForm, normalForm } from "../match/normal-form.ts";
import { isNoOne, namesIn, usersMatching } from "../match/users.ts";
import type { LicenceManager, ServerState } from "./pool.ts";
import { type Action, type Compare, comparesOf, isListReference, type Reservation, type Rule } from "./rule.ts";

export const OPTIONS_MANAGERS = ["flexlm", "rlm"] as const satisfies LicenceManager[];
export type OptionsManager = (typeof OPTIONS_MANAGERS)[number];

/** What a licence server's options file cannot say. */
export type Unsayable =
  | { what: "dates" | "during" | "everyoneTogether" | "nobody" }
  | { what: "comparison"; compare: Compare }
  | { what: "action"; action: Action }
  | { what: "name"; name: string };

/** A line is split into words at these. */
const ENDS_A_NAME = /[\s\p{C}"]/u;

/** Whether any file can hold it. Usher writes fewer names than a site's own file may have. */
export function isOneWord(name: string): boolean {
  return name !== "" && !ENDS_A_NAME.test(name);
}

/** A server whose manager is not known may have one. */
export function hasOptionsFile({ manager }: Pick<ServerState, "manager">): boolean {
  return manager === undefined || OPTIONS_MANAGERS.some((each) => each === manager);
}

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

function countsTogether(document: Rule | Reservation): boolean {
  if (!("then" in document)) return true;
  const { then } = document;
  if (then.some(({ kind }) => kind === "Deny")) return false;
  return then.some(({ kind, params }) => kind === "Limit" && params.per !== "user");
}

/** `MAX` on a group and `RESERVE` need their users by name, in whichever pool they match. */
function whyNoGroup(document: Rule | Reservation, form: NormalForm): Unsayable | undefined {
  if (!countsTogether(document)) return undefined;
  const users = usersMatching(form, () => true);
  if (users.isRest) return { what: "everyoneTogether" };
  return !("then" in document) && isNoOne(users) ? { what: "nobody" } : undefined;
}

/**
 * The one judgement of replays, findings and the file's writer. Nothing if a file can say it. It then holds in each
 * pool that `hasOptionsFile`, and a limit or a reservation only where that has one server.
 */
export function whyNotForDesktops(document: Rule | Reservation, lists: ListValues = NO_LISTS): Unsayable | undefined {
  if (document.effectiveFrom !== undefined || document.effectiveTo !== undefined) return { what: "dates" };
  for (const { compare } of comparesOf(document.when)) {
    if (!testsNames(compare, lists)) return { what: "comparison", compare };
  }
  if ("during" in document && document.during) return { what: "during" };
  const action = "then" in document && document.then.find((each) => !isSayable(each));
  if (action) return { what: "action", action };
  const form = normalForm(document.when, lists);
  const tested = leavesIn(form).flatMap((leaf) => (leaf.compare.fact === "vendor" ? [] : namesIn(leaf)));
  const name = ("then" in document ? tested : [document.feature, ...tested]).find((each) => !isOneWord(each));
  return name === undefined ? whyNoGroup(document, form) : { what: "name", name };
}
