import type { Rule } from "@usher/engine";
import { Analyser, type AnalysisInput } from "./analyser.ts";
import { type Analysis, type Finding, SEVERITIES } from "./finding.ts";
import { checkActions } from "./findings/actions.ts";
import { checkConflicts } from "./findings/conflicts.ts";
import { Coverage } from "./findings/coverage.ts";
import { checkForDesktops } from "./findings/desktops.ts";
import { checkExpiries } from "./findings/expiry.ts";
import { checkNames } from "./findings/names.ts";
import { checkCanMatch } from "./findings/never-matches.ts";
import { checkWaiting } from "./findings/waiting.ts";
import { mayMeet, type RuleFacts } from "./rule-facts.ts";

const CODES = Object.keys(SEVERITIES);
/** The budget grows with the set, so time does too, and hard rules early on leave something for every later one. */
const STEPS_FOR_EACH = 3_000;

function* everyPair(senders: RuleFacts[], others: RuleFacts[]): Generator<[RuleFacts, RuleFacts]> {
  for (const sender of senders) for (const other of others) yield [sender, other];
}

/** What a draft would do to the other rules. */
function checkEffects(analyser: Analyser, coverage: Coverage, draft: RuleFacts, steering: RuleFacts[]): void {
  const senders = steering.filter((other) => other !== draft && other.sendTo.length > 0);
  checkConflicts(analyser, coverage.closedPools, draft, everyPair(senders, [draft]));
  for (const other of analyser.active) {
    const mayShadow = (draft.denies || draft.sendTo.length > 0) && other.rule.priority > draft.rule.priority;
    const mayOverride = draft.strength <= other.strength && other.strength < Infinity;
    if (other === draft || !(mayShadow || mayOverride) || !mayMeet(draft, other)) continue;
    if (analyser.solver.isSpent) return void analyser.undecided.add(draft.rule.id);
    const isShadowed = mayShadow && coverage.checkShadowed(other);
    if (!isShadowed && mayOverride) coverage.checkOverridden(other);
  }
}

function checkRules(analyser: Analyser, rules: readonly Rule[], isFocused: boolean): void {
  const coverage = new Coverage(analyser);
  const steering = analyser.active.filter(
    ({ denies, holdsBack, sendTo, keepOff }) => denies || holdsBack || sendTo.length + keepOff.length > 0,
  );
  for (const rule of rules) {
    analyser.solver.allow(STEPS_FOR_EACH);
    checkNames(analyser, rule);
    checkForDesktops(analyser, rule);
    if (!checkCanMatch(analyser, rule) || !rule.enabled) continue;
    const facts = analyser.facts(rule);
    checkActions(analyser, facts);
    if (!coverage.checkShadowed(facts)) {
      coverage.checkOverridden(facts);
      checkWaiting(analyser, facts);
      if (facts.sendTo.length > 0) checkConflicts(analyser, coverage.closedPools, facts, everyPair([facts], steering));
    }
    if (isFocused) checkEffects(analyser, coverage, facts, steering);
  }
}

/** Everything that can be proven wrong with the rules, the gravest first. */
export function analyze(input: AnalysisInput): Analysis {
  const analyser = new Analyser(input);
  const { focus, rules, reservations = [] } = input;
  const isWanted = (subject: Finding["subject"], id: string): boolean =>
    focus === undefined || (focus.subject === subject && focus.id === id);
  checkRules(
    analyser,
    rules.filter(({ id }) => isWanted("rule", id)),
    focus !== undefined,
  );
  for (const reservation of reservations.filter(({ id }) => isWanted("reservation", id))) {
    analyser.solver.allow(STEPS_FOR_EACH);
    checkNames(analyser, reservation);
    checkForDesktops(analyser, reservation);
    checkCanMatch(analyser, reservation);
  }
  checkExpiries(analyser);
  return {
    findings: analyser.findings
      .filter(({ subject, ruleIds }) => focus === undefined || ruleIds.some((id) => isWanted(subject, id)))
      .sort((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code)),
    undecided: [...analyser.undecided].filter((id) => focus === undefined || id === focus.id),
  };
}
