import { ACTIONS, byRunningOrder, DISTRIBUTIONS, shortlister } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { all, type Formula, not, type Point } from "../logic/formula.ts";
import { mayMeet, type RuleFacts } from "../rule-facts.ts";
import { DOWN, factVariable, knows, requestAt, UP } from "../variables.ts";

/** A longer list of causes is not read, so it is not worth shortening. */
const SHORT_PROOF = 8;

interface Cover {
  facts: RuleFacts;
  formula: Formula;
}

type Covers = (point: Point) => Cover[];

/** Looks covers up in the engine's index, so that a rule is compared with its neighbours and not with every other. */
function indexed({ lists }: Analyser, covers: Cover[]): (keep: (facts: RuleFacts) => boolean) => Covers {
  const shortlist = shortlister(covers, ({ facts }) => facts.rule, lists);
  return (keep) => (point) =>
    shortlist(requestAt(point, point(factVariable("seatsRequested")) as number)).filter(({ facts }) => keep(facts));
}

/** Finds rules that others always get ahead of, alone or together. */
export class Coverage {
  private readonly enders: ReturnType<typeof indexed>;
  private readonly senders: Cover[];
  private readonly distributors: ReturnType<typeof indexed>;

  constructor(private readonly analyser: Analyser) {
    const enders = [...analyser.enders.values()].map((facts) => ({ facts, formula: analyser.ends(facts) }));
    const distributors = analyser.active.filter(({ strength }) => strength < Infinity);
    this.enders = indexed(analyser, enders);
    this.senders = enders.filter(({ facts }) => !facts.denies);
    this.distributors = indexed(
      analyser,
      distributors.map((facts) => ({ facts, formula: facts.matches })),
    );
  }

  /** Says whether the rule is shadowed. */
  checkShadowed(subject: RuleFacts): boolean {
    const { analyser } = this;
    const { rule } = subject;
    const isEarlier = (facts: RuleFacts): boolean => facts.rule.priority < rule.priority;
    const { isKnownPool } = analyser.inventory;
    const firstSender = this.senders[0]?.facts;
    // A SendTo acts only in known pools, so with one in play the claim is about those pools.
    const causes =
      firstSender &&
      isEarlier(firstSender) &&
      analyser.solver.solve(all([subject.matches, isKnownPool])) !== "impossible"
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
        : { label: analyser.words.setPriority(rule.id, priority), rule: { ...rule, priority } };
    const ids = causes.map(({ facts }) => facts.rule.id);
    analyser.report("Shadowed", rule, analyser.words.shadowed(rule.id, ids), { causes: ids, path: "priority", fix });
    return true;
  }

  /** A priority at which a shadowed rule would change some answer, if there is one. */
  private priorityToAct(subject: RuleFacts, causes: Cover[]): number | undefined {
    const { isKnownPool } = this.analyser.inventory;
    const sends = subject.sendTo.length > 0;
    // Ahead of a SendTo, merely choosing among servers changes nothing.
    if (subject.rule.then.every(({ kind }) => ACTIONS[kind].effect === "places")) return undefined;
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
    const { analyser } = this;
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
    analyser.report("DistributionOverridden", rule, analyser.words.overridden(rule.id, kind, ids), {
      causes: ids,
      path,
    });
  }

  /** The covers that between them hold wherever the rule matches, if that can be proven. */
  private prove(subject: RuleFacts, covers: Covers, premise: Formula = all([])): Cover[] | undefined {
    const { solver, fromNowOn, undecided } = this.analyser;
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
