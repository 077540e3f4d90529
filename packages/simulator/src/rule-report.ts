import { byRunningOrder, comparesOf, effectiveWindow, type FactName, type Reservation, type Rule } from "@usher/engine";
import type { RuleBook } from "./setup.ts";
import type { Hits, Tally } from "./tally.ts";
import type { WorkloadProfile } from "./workload.ts";

export interface RuleReport extends Hits {
  id: string;
  kind: "rule" | "reservation";
  /** Why it never ran, if it did not. */
  idle?: "disabled" | "notInEffect";
  /** The facts that it reads and the workload does not record: with any, it is untested. */
  lacks: FactName[];
}

/** Every rule in running order, then every reservation, those that never matched included. */
export function reportRules({ rules, reservations }: RuleBook, tally: Tally, workload: WorkloadProfile): RuleReport[] {
  const start = Date.parse(workload.start);

  function report(item: Rule | Reservation, kind: RuleReport["kind"], hits: Hits | undefined): RuleReport {
    const { from, to } = effectiveWindow(item);
    const isInEffect = from <= start + workload.spanMs && to > start;
    const idle = !item.enabled ? "disabled" : isInEffect ? undefined : "notInEffect";
    const read = new Set(Array.from(comparesOf(item.when), ({ compare }) => compare.fact));
    const lacks = idle ? [] : workload.missingFacts.filter((fact) => read.has(fact));
    return { id: item.id, kind, matched: 0, decided: 0, ...hits, idle, lacks };
  }

  return [
    ...rules.toSorted(byRunningOrder).map((rule) => report(rule, "rule", tally.rules.get(rule.id))),
    ...reservations.map((reservation) => report(reservation, "reservation", tally.reservations.get(reservation.id))),
  ];
}
