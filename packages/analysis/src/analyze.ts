import type { Rule } from "@usher/engine";
import { type Analysis, type Finding, SEVERITIES } from "./finding.ts";
import { checkActions } from "./findings/actions.ts";
import { checkConflicts } from "./findings/conflicts.ts";
import { Coverage } from "./findings/coverage.ts";
import { checkNames } from "./findings/names.ts";
import { checkCanMatch } from "./findings/never-matches.ts";
import { factsOf, mayMeet, type RuleFacts } from "./rule-facts.ts";
import { type AnalysisInput, Study } from "./study.ts";

const CODES = Object.keys(SEVERITIES);

function* pairsWith(subject: RuleFacts, others: RuleFacts[], bothWays: boolean): Generator<[RuleFacts, RuleFacts]> {
  for (const other of others) {
    if (subject.sendTo.length > 0) yield [subject, other];
    if (bothWays && other !== subject && other.sendTo.length > 0) yield [other, subject];
  }
}

function checkRules(study: Study, rules: readonly Rule[], isFocused: boolean): void {
  const coverage = new Coverage(study);
  const steering = study.active.filter(({ denies, sendTo, keepOff }) => denies || sendTo.length + keepOff.length > 0);
  for (const rule of rules) {
    checkNames(study, rule);
    if (!checkCanMatch(study, rule) || !rule.enabled) continue;
    const facts = factsOf(rule);
    checkActions(study, facts);
    if (!coverage.checkShadowed(facts)) coverage.checkOverridden(facts);
    if (isFocused || facts.sendTo.length > 0) checkConflicts(study, facts, pairsWith(facts, steering, isFocused));
    if (!isFocused) continue;

    // What the draft would do to the other rules.
    const mayShadow = facts.denies || facts.sendTo.length > 0;
    for (const other of study.active) {
      if (other === facts || !mayMeet(facts, other)) continue;
      const isShadowed = mayShadow && other.rule.priority > rule.priority && coverage.checkShadowed(other);
      if (!isShadowed && facts.strength <= other.strength && facts.strength < Infinity) coverage.checkOverridden(other);
    }
  }
}

/** Everything that can be proven wrong with the rules, the gravest first. */
export function analyze(input: AnalysisInput): Analysis {
  const study = new Study(input);
  const { focus, rules, reservations = [] } = input;
  const isWanted = (subject: Finding["subject"], id: string): boolean =>
    focus === undefined || (focus.subject === subject && focus.id === id);
  checkRules(
    study,
    rules.filter(({ id }) => isWanted("rule", id)),
    focus !== undefined,
  );
  for (const reservation of reservations.filter(({ id }) => isWanted("reservation", id))) {
    checkNames(study, reservation);
    checkCanMatch(study, reservation);
  }
  return {
    findings: study.findings
      .filter(({ subject, ruleIds }) => ruleIds.some((id) => isWanted(subject, id)))
      .sort((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code)),
    undecided: [...study.undecided].filter((id) => focus === undefined || id === focus.id),
  };
}
