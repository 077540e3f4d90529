import { type Action, DISTRIBUTIONS, type Rule, THROTTLE_DEFAULTS } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import type { RuleFacts } from "../rule-facts.ts";
import { serverDenial } from "../slips/server-denial.ts";
import { deniesEverything } from "./denies-everything.ts";
import { reportSlip } from "./names.ts";

function withAction(rule: Rule, index: number, ...replacement: Action[]): Rule {
  return { ...rule, then: rule.then.toSpliced(index, 1, ...replacement) };
}

function checkDeny(analyser: Analyser, rule: Rule): void {
  const { words, input } = analyser;
  if (deniesEverything(rule, input.lists))
    analyser.report("DeniesEverything", rule, words.deniesEverything(rule.id), { path: "when" });
  for (const slip of serverDenial(rule, input.locale)) reportSlip(analyser, rule, slip);
}

/** What can be told from one rule's actions alone. */
export function checkActions(analyser: Analyser, facts: RuleFacts): void {
  const { words, input } = analyser;
  const { rule, strength } = facts;
  if (facts.denies) checkDeny(analyser, rule);
  const winner = rule.then.findIndex(({ kind }) => kind === DISTRIBUTIONS[strength]);
  const timeoutSeconds = input.hookTimeoutMs / 1_000;
  for (const [index, action] of rule.then.entries()) {
    const distribution = DISTRIBUTIONS.find((kind) => kind === action.kind);
    if (distribution !== undefined && index !== winner) {
      const fix = { label: words.removeAction, rule: withAction(rule, index) };
      analyser.report("DistributionOverridden", rule, words.overridden(rule.id, distribution, []), {
        path: `then.${index}`,
        fix,
      });
    }
    if (action.kind !== "Throttle") continue;
    const hold = action.params.maxHoldSeconds ?? THROTTLE_DEFAULTS.maxHoldSeconds;
    if (hold <= timeoutSeconds) continue;
    // Leaves the answer some time to travel.
    const maxHoldSeconds = Math.floor(timeoutSeconds * 0.85);
    const fix = {
      label: words.shortenHold(maxHoldSeconds),
      rule: withAction(rule, index, { ...action, params: { ...action.params, maxHoldSeconds } }),
    };
    analyser.report("HoldExceedsAdapterTimeout", rule, words.holdTooLong(rule.id, hold, timeoutSeconds), {
      path: `then.${index}.params.maxHoldSeconds`,
      fix,
    });
  }
}
