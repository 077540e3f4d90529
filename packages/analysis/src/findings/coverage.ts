import { byRunningOrder, DISTRIBUTIONS, shortlister } from "@usher/engine";
import { all, type Formula, not, type Point } from "../logic/formula.ts";
import { mayMeet, type RuleFacts } from "../rule-facts.ts";
import type { Study } from "../study.ts";
import { DOWN, knows, requestAt, UP, variableOf } from "../variables.ts";

/** A longer list of causes is not read, so it is not worth shortening. */
const SHORT_PROOF = 8;

interface Cover {
  facts: RuleFacts;
  formula: Formula;
}

type Covers = (point: Point) => Cover[];

/** Looks covers up in the engine's index, so that a rule is compared with its neighbours and not with every other. */
function indexed({ lists }: Study, covers: Cover[]): (keep: (facts: RuleFacts) => boolean) => Covers {
  const shortlist = shortlister(covers, ({ facts }) => facts.rule, lists);
  return (keep) => (point) =>
    shortlist(requestAt(point, point(variableOf("seatsRequested")) as number)).filter(({ facts }) => keep(facts));
}

/** Finds rules that others always get ahead of, alone or together. */
export class Coverage {
  private readonly enders: ReturnType<typeof indexed>;
  private readonly senders: Cover[];
  private readonly distributors: ReturnType<typeof indexed>;

  constructor(private readonly study: Study) {
    const enders = [...study.enders.values()].map((facts) => ({ facts, formula: study.ends(facts) }));
    const distributors = study.active.filter(({ strength }) => strength < Infinity);
    this.enders = indexed(study, enders);
    this.senders = enders.filter(({ facts }) => !facts.denies);
    this.distributors = indexed(
      study,
      distributors.map((facts) => ({ facts, formula: facts.matches })),
    );
  }

  /** Says whether the rule is shadowed. */
  checkShadowed(subject: RuleFacts): boolean {
    const { study } = this;
    const { rule } = subject;
    const isEarlier = (facts: RuleFacts): boolean => facts.rule.priority < rule.priority;
    const { isKnownPool } = study.inventory;
    const firstSender = this.senders[0]?.facts;
    // A SendTo acts only in known pools, so with one in play the claim is about those pools.
    const causes =
      firstSender && isEarlier(firstSender) && study.solver.solve(all([subject.matches, isKnownPool])) !== "impossible"
        ? this.prove(subject, this.enders(isEarlier), isKnownPool)
        : this.prove(
            subject,
            this.enders((facts) => facts.denies && isEarlier(facts)),
          );
    if (causes === undefined) return false;

    const priority = this.priorityToAct(subject, causes);
    const fix =
      priority === undefined
        ? undefined
        : { label: study.words.setPriority(rule.id, priority), rule: { ...rule, priority } };
    const ids = causes.map(({ facts }) => facts.rule.id);
    study.report("Shadowed", rule, study.words.shadowed(rule.id, ids), { causes: ids, path: "priority", fix });
    return true;
  }

  /** A priority at which a shadowed rule would change some answer, if there is one. */
  private priorityToAct(subject: RuleFacts, causes: Cover[]): number | undefined {
    const { isKnownPool } = this.study.inventory;
    const sends = subject.sendTo.length > 0;
    // Ahead of a SendTo, merely choosing among servers changes nothing.
    if (!sends && !subject.denies && !subject.holdsBack && subject.keepOff.length === 0) return undefined;
    for (let inTheWay: Cover[] | undefined = causes; ; ) {
      const priority = Math.min(...inTheWay.map(({ facts }) => facts.rule.priority)) - 1;
      // Only a SendTo keeps a later Deny from running, and one of its own priority would still run beside it.
      if (priority < 0 || (!sends && inTheWay.every(({ facts }) => facts.denies))) return undefined;
      inTheWay = this.prove(
        subject,
        this.enders(({ rule }) => rule.priority <= priority),
        isKnownPool,
      );
      if (inTheWay === undefined) return priority;
    }
  }

  checkOverridden(subject: RuleFacts): void {
    const { study } = this;
    const { rule, strength } = subject;
    const kind = DISTRIBUTIONS[strength];
    if (kind === undefined) return;
    const winners = this.distributors((facts) => (facts.strength - strength || byRunningOrder(facts.rule, rule)) < 0);
    // A later winner acts only where no SendTo ends the pass between the two.
    const whereReached = ({ facts: winner, formula }: Cover): Cover => {
      const between = this.senders.filter(
        ({ facts }) =>
          facts.rule.priority >= rule.priority && facts.rule.priority < winner.rule.priority && mayMeet(facts, subject),
      );
      return { facts: winner, formula: all([formula, ...between.map((sender) => not(sender.formula))]) };
    };
    const likely = this.prove(subject, winners)?.map(whereReached);
    const causes =
      likely &&
      this.prove(subject, (point) => [
        ...winners(point).filter(({ facts }) => facts.rule.priority <= rule.priority),
        ...likely,
      ]);
    if (causes === undefined) return;
    const ids = causes.map(({ facts }) => facts.rule.id);
    const path = `then.${rule.then.findIndex((action) => action.kind === kind)}`;
    study.report("DistributionOverridden", rule, study.words.overridden(rule.id, kind, ids), { causes: ids, path });
  }

  /** The covers that between them hold wherever the rule matches, if that can be proven. */
  private prove(subject: RuleFacts, covers: Covers, premise: Formula = all([])): Cover[] | undefined {
    const { solver, fromNowOn, undecided } = this.study;
    // Of the pass with no server, only a Deny has any effect.
    const matters = subject.denies ? all([]) : knows(0, UP, DOWN);
    const formula = all([subject.matches, fromNowOn, matters, premise]);
    const proof = solver.cover(formula, covers, (cover) => cover.formula);
    if (proof === "gaveUp") undecided.add(subject.rule.id);
    if (typeof proof === "string" || proof.length === 0) return undefined;
    // The last cover found is always needed, and may make earlier ones idle.
    const shorter =
      proof.length > 1 && proof.length <= SHORT_PROOF
        ? solver.cover(
            formula,
            () => proof.toReversed(),
            (cover) => cover.formula,
          )
        : proof;
    return (typeof shorter === "string" ? proof : shorter).sort((a, b) => byRunningOrder(a.facts.rule, b.facts.rule));
  }
}
