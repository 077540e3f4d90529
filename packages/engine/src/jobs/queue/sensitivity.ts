import { FACTS, type FactName } from "../../catalog/facts.ts";
import type { CompiledRule } from "../../decide/compile-rule.ts";
import { isFixed } from "../../decide/possible-rules.ts";
import { parseTimeOfDay } from "../../match/local-clock.ts";
import { conjunctsOf, leavesIn, type NormalForm } from "../../match/normal-form.ts";
import { Predicate } from "../../match/predicate.ts";
import type { EffectiveWindow } from "../../model/schedule.ts";

/** What can change a condition's answer for a job while the job waits. */
export interface Sensitivity {
  /** It reads seats in use, a rate or the wait, which change all the time. */
  isRestless: boolean;
  readsUserSeats: boolean;
  readsRate: boolean;
  /** The values of `minutesWaited` at which the answer may change. */
  waitEdges: number[];
  /** The same for the minute of the day, and for the instant. */
  dayEdges: number[];
  instants: number[];
  /** Comparisons of fixed facts that do not settle it alone. Two requests that differ on one may be answered differently. */
  unsettled: Predicate[];
}

const STEADY: readonly FactName[] = ["userSeats", "timeOfDay", "dayOfWeek"];

export function sensitivity(form: NormalForm, window: EffectiveWindow | undefined): Sensitivity {
  const changing = leavesIn(form).flatMap((leaf) => (isFixed(leaf) ? [] : leaf.compare));
  const valuesFor = (name: FactName): unknown[] => changing.flatMap(({ fact, value }) => (fact === name ? value : []));
  const reads = (name: FactName): boolean => changing.some(({ fact }) => fact === name);
  const mixed = conjunctsOf(form)
    .map(leavesIn)
    .filter((leaves) => !leaves.every(isFixed));
  return {
    isRestless: changing.some(({ fact }) => FACTS[fact].group !== "request" || !STEADY.includes(fact)),
    readsUserSeats: reads("userSeats"),
    readsRate: reads("poolAdmitsPerSecond"),
    waitEdges: (valuesFor("minutesWaited") as number[]).flatMap((value) => [Math.floor(value), Math.floor(value) + 1]),
    dayEdges: [...(valuesFor("timeOfDay") as string[]).map(parseTimeOfDay), ...(reads("dayOfWeek") ? [0] : [])],
    instants: window ? [window.from, window.to].filter(Number.isFinite) : [],
    unsettled: mixed.flatMap((leaves) => leaves.filter(isFixed).map((leaf) => new Predicate(leaf))),
  };
}

const byRule = new WeakMap<CompiledRule, Sensitivity>();

export function ruleSensitivity(rule: CompiledRule): Sensitivity {
  const known = byRule.get(rule) ?? sensitivity(rule.form, rule.window);
  byRule.set(rule, known);
  return known;
}
