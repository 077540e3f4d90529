import { byRunningOrder, DISTRIBUTIONS } from "@usher/engine";
import { all, type Formula, not } from "../logic/formula.ts";
import type { RuleFacts } from "../rule-facts.ts";
import type { Study } from "../study.ts";
import { DOWN, knows, UP } from "../variables.ts";

interface Cover {
  facts: RuleFacts;
  formula: Formula;
}

/** Finds rules that others always get ahead of, alone or together. */
export class Coverage {
  private readonly enders: Cover[];
  private readonly senders: Cover[];
  private readonly distributors: Cover[];

  constructor(private readonly study: Study) {
    const { active } = study;
    this.enders = [...study.enders.values()].map((facts) => ({ facts, formula: study.ends(facts) }));
    this.senders = this.enders.filter(({ facts }) => !facts.denies);
    this.distributors = active
      .filter(({ strength }) => strength < Infinity)
      .map((facts) => ({ facts, formula: facts.matches }));
  }

  /** Says whether the rule is shadowed. */
  checkShadowed(subject: RuleFacts): boolean {
    const { study } = this;
    const { rule } = subject;
    const earlier = this.enders.filter(({ facts }) => facts.rule.priority < rule.priority);
    // A SendTo acts only in known pools, so with one in play the claim is about those pools.
    const causes =
      this.prove(
        subject,
        earlier.filter(({ facts }) => facts.denies),
      ) ??
      (earlier.some(({ facts }) => !facts.denies)
        ? this.prove(subject, earlier, study.inventory.isKnownPool)
        : undefined);
    if (causes === undefined) return false;

    const priority = Math.min(...causes.map(({ facts }) => facts.rule.priority)) - 1;
    // Ahead of a Deny, only a SendTo changes the answer.
    const wouldAct = subject.sendTo.length > 0 || causes.every(({ facts }) => !facts.denies);
    const fix =
      wouldAct && priority >= 0
        ? { label: study.words.setPriority(rule.id, priority), rule: { ...rule, priority } }
        : undefined;
    const ids = causes.map(({ facts }) => facts.rule.id);
    study.report("Shadowed", rule, study.words.shadowed(rule.id, ids), { causes: ids, path: "priority", fix });
    return true;
  }

  checkOverridden(subject: RuleFacts): void {
    const { study } = this;
    const { rule, strength } = subject;
    const kind = DISTRIBUTIONS[strength];
    if (kind === undefined) return;
    const winners = this.distributors.filter(
      ({ facts }) => (facts.strength - strength || byRunningOrder(facts.rule, rule)) < 0,
    );
    // A later winner acts only where no SendTo ends the pass between the two.
    const reached = (cover: Cover): Cover => {
      const between = this.senders.filter(
        ({ facts }) => facts.rule.priority >= rule.priority && facts.rule.priority < cover.facts.rule.priority,
      );
      return { ...cover, formula: all([cover.formula, ...between.map(({ formula }) => not(formula))]) };
    };
    const likely = this.prove(subject, winners);
    const causes =
      likely &&
      this.prove(subject, [
        ...likely.map(reached),
        ...winners.filter(({ facts }) => facts.rule.priority <= rule.priority),
      ]);
    if (causes === undefined) return;
    const ids = causes.map(({ facts }) => facts.rule.id);
    const path = `then.${rule.then.findIndex((action) => action.kind === kind)}`;
    study.report("DistributionOverridden", rule, study.words.overridden(rule.id, kind, ids), { causes: ids, path });
  }

  /** The covers that between them hold wherever the rule matches, if that can be proven. */
  private prove(subject: RuleFacts, covers: Cover[], premise: Formula = all([])): Cover[] | undefined {
    if (covers.length === 0) return undefined;
    const { solver, fromNowOn, undecided } = this.study;
    // Of the pass with no server, only a Deny has any effect.
    const matters = subject.denies ? all([]) : knows(0, UP, DOWN);
    const formula = all([subject.matches, fromNowOn, matters, premise]);
    const proof = solver.cover(formula, covers, (cover) => cover.formula);
    if (proof === "gaveUp") undecided.add(subject.rule.id);
    if (typeof proof === "string" || proof.length === 0) return undefined;
    // The last cover found is always needed, and may make earlier ones idle.
    const shorter = proof.length > 1 ? solver.cover(formula, proof.toReversed(), (cover) => cover.formula) : proof;
    return (typeof shorter === "string" ? proof : shorter).sort((a, b) => byRunningOrder(a.facts.rule, b.facts.rule));
  }
}
