import { ACTIONS, byRunningOrder, DISTRIBUTIONS } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { isForOneOf } from "../known-pools.ts";
import { all, type Formula, not } from "../logic/formula.ts";
import { mayMeet, type RuleFacts } from "../rule-facts.ts";
import { DOWN, knows, UP } from "../variables.ts";
import { ClosedPools } from "./closed-pools.ts";
import { type Cover, type CoverIndex, type Covers, indexCovers, runsBefore } from "./covers.ts";

/** A longer list of causes is not read, so it is not worth shortening. */
const SHORT_PROOF = 8;

type Proof = Cover[] | "uncovered" | "gaveUp";

/** Finds rules that others always get ahead of, alone or together. */
export class Coverage {
  readonly closedPools: ClosedPools;
  private readonly enders: CoverIndex;
  private readonly senders: Cover[];
  private readonly distributors: CoverIndex;

  constructor(private readonly analyser: Analyser) {
    const enders = [...analyser.enders.values()].map((facts) => ({ facts, formula: analyser.ends(facts) }));
    const distributors = analyser.active.filter(({ strength }) => strength < Infinity);
    this.enders = indexCovers(analyser, enders);
    this.closedPools = new ClosedPools(analyser, this.enders);
    this.senders = enders.filter(({ facts }) => !facts.denies);
    this.distributors = indexCovers(
      analyser,
      distributors.map((facts) => ({ facts, formula: facts.matches })),
    );
  }

  /** Says whether the rule is shadowed. */
  checkShadowed(subject: RuleFacts): boolean {
    const { analyser } = this;
    const { rule } = subject;
    const isEarlier = runsBefore(rule.priority);
    const { isKnownPool } = analyser.inventory;
    const firstSender = this.senders[0]?.facts;
    // A SendTo acts only in known pools, so with one in play the claim is about those pools.
    const causes =
      firstSender &&
      isEarlier(firstSender) &&
      analyser.solver.solve(all([subject.matches, isKnownPool])) !== "impossible"
        ? this.proveInKnownPools(subject, rule.priority)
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
    const sends = subject.sendTo.length > 0;
    // Ahead of a SendTo, merely choosing among servers changes nothing.
    if (subject.rule.then.every(({ kind }) => ACTIONS[kind].effect === "places")) return undefined;
    for (let inTheWay: Cover[] | undefined = causes; ; ) {
      const priority = Math.min(...inTheWay.map(({ facts }) => facts.rule.priority)) - 1;
      // Only a SendTo keeps a later Deny from running, and one of its own priority would still run beside it.
      if (priority < 0 || (!sends && inTheWay.every(({ facts }) => facts.denies))) return undefined;
      inTheWay = this.proveInKnownPools(subject, priority + 1);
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

  /** Where the rule matches and that could matter. Of the pass with no server, only a Deny has any effect. */
  private actsIn(subject: RuleFacts, pools: Formula = all([])): Formula {
    return all([subject.matches, this.analyser.fromNowOn, subject.denies ? all([]) : knows(0, UP, DOWN), pools]);
  }

  /** The covers that between them hold wherever the rule matches, if that can be proven. */
  private prove(subject: RuleFacts, covers: Covers): Cover[] | undefined {
    const formula = this.actsIn(subject);
    return this.causesIn(subject, formula, this.analyser.solver.cover(formula, covers));
  }

  /** The same, of the rules that end a pass before `priority`. A long proof is far cheaper a pool at a time. */
  private proveInKnownPools(subject: RuleFacts, priority: number): Cover[] | undefined {
    const { solver, inventory } = this.analyser;
    const formula = this.actsIn(subject, inventory.isKnownPool);
    const mayGoByPool = inventory.pools.length > 0;
    const proof = solver.cover(formula, this.enders(runsBefore(priority)), mayGoByPool ? SHORT_PROOF : undefined);
    return this.causesIn(subject, formula, proof === "gaveUp" && mayGoByPool ? this.byPool(subject, priority) : proof);
  }

  private byPool(subject: RuleFacts, priority: number): Proof {
    const { solver, inventory } = this.analyser;
    const causes = new Set<Cover>();
    for (const pool of inventory.pools) {
      const formula = this.actsIn(subject, isForOneOf([pool]));
      if (solver.solve(formula) === "impossible") continue;
      const proof = this.closedPools.causes(pool, priority) ?? solver.cover(formula, this.enders(runsBefore(priority)));
      if (typeof proof === "string") return proof;
      for (const cover of proof) causes.add(cover);
    }
    return [...causes];
  }

  private causesIn(subject: RuleFacts, formula: Formula, proof: Proof): Cover[] | undefined {
    const { solver, undecided } = this.analyser;
    if (proof === "gaveUp") undecided.add(subject.rule.id);
    if (typeof proof === "string" || proof.length === 0) return undefined;
    // The last cover found is always needed, and may make earlier ones idle.
    const shorter =
      proof.length > 1 && proof.length <= SHORT_PROOF ? solver.cover(formula, () => proof.toReversed()) : proof;
    return (typeof shorter === "string" ? proof : shorter).sort((a, b) => byRunningOrder(a.facts.rule, b.facts.rule));
  }
}
