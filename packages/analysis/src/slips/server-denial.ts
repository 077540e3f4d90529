import { type Action, CANDIDATE, type Locale, type Rule, testsServer } from "@usher/engine";
import { messages } from "./messages.ts";
import type { Slip } from "./slip.ts";

const KEEP_OFF: Action = { kind: "KeepOff", params: { target: CANDIDATE } };

/** A `Deny` on a server's facts refuses the whole request, and not just that server. */
export function serverDenial(rule: Rule, locale: Locale = "en"): Slip[] {
  const index = rule.then.findIndex(({ kind }) => kind === "Deny");
  if (index < 0 || !testsServer(rule.when)) return [];
  const words = messages[locale];
  const value = rule.then.map((action) => (action.kind === "Deny" ? KEEP_OFF : action));
  return [
    {
      code: "ServerConditionDenies",
      path: `then.${index}`,
      message: words.serverConditionDenies(rule.id),
      correction: { label: words.keepOffInstead, path: "then", value },
    },
  ];
}
