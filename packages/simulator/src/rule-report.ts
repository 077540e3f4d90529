import { byRunningOrder, comparesOf, type FactName, type Reservation, type Rule } from "@usher/engine";
import { missesHistory } from "./in-effect.ts";
import type { ReplayPolicy } from "./setup.ts";
import type { Hits, Tallied } from "./tally.ts";
import type { WorkloadProfile } from "./workload.ts";

export interface RuleReport extends Hits {
  id: string;
  kind: "rule" | "reservation";
  /** Why it never ran, if it did not. */
  idle?: "disabled" | "notInEffect";
  /** The facts that it reads and the workload does not record: with any, it is untested. */
  lacks: FactName[];
}

const knownFacts = new WeakMap<Rule | Reservation, Set<FactName>>();

function factsRead(item: Rule | Reservation): Set<FactName> {
  const facts = knownFacts.get(item) ?? new Set(Array.from(comparesOf(item.when), ({ compare }) => compare.fact));
  knownFacts.set(item, facts);
  return facts;
}

/** Every rule in running order, then every reservation, those that never matched included. */
export function reportRules(
  { rules, reservations }: ReplayPolicy,
  tally: Pick<Tallied, "rules" | "reservations">,
  workload: WorkloadProfile,
): RuleReport[] {
  function report(item: Rule | Reservation, kind: RuleReport["kind"], hits: Hits | undefined): RuleReport {
    const idle = !item.enabled ? "disabled" : missesHistory(item, workload) ? "notInEffect" : undefined;
    const lacks = idle ? [] : workload.missingFacts.filter((fact) => factsRead(item).has(fact));
    return { id: item.id, kind, matched: 0, decided: 0, ...hits, idle, lacks };
  }

  return [
    ...rules.toSorted(byRunningOrder).map((rule) => report(rule, "rule", tally.rules.get(rule.id))),
    ...reservations.map((reservation) => report(reservation, "reservation", tally.reservations.get(reservation.id))),
  ];
}
