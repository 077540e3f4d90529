import { FACTS, type FactName, SPENDING_FACTS } from "../../catalog/facts.ts";
import type { CompiledRule } from "../../decide/compile-rule.ts";
import type { CompiledReservation } from "../../decide/reservations.ts";
import { parseTimeOfDay } from "../../match/local-clock.ts";
import { conjunctsOf, isFixed, leavesIn, type NormalLeaf } from "../../match/normal-form.ts";
import { Predicate } from "../../match/predicate.ts";

/** What can change a condition's answer for a job while the job waits. */
export interface Sensitivity {
  /** It reads a pool's or a server's counts, which change with every admission. */
  readsCounts: boolean;
  /** It reads a rate, or spending whose growth could let a job in. */
  changesEachMinute: boolean;
  readsSpending: boolean;
  readsUserSeats: boolean;
  /** It reads a count or a sum that is the user's own, or the project's. */
  readsUser: boolean;
  readsProject: boolean;
  readsClock: boolean;
  /** The values of `minutesWaited` at which the answer may change. */
  waitEdges: number[];
  /** The same for the minute of the day, and for the instant. */
  dayEdges: number[];
  instants: number[];
  /** Two requests that differ on one of these may be answered differently, though both could match. */
  distinctions: Predicate[];
}

/** As "is at least" does. */
function staysTrueAsItGrows({ compare: { op }, negated }: NormalLeaf): boolean {
  return negated ? op === "lt" || op === "lte" : op === "gt" || op === "gte";
}

function sensitivity(document: CompiledRule | CompiledReservation): Sensitivity {
  const { form, window } = document;
  const spending = leavesIn(form).filter(({ compare }) => SPENDING_FACTS.includes(compare.fact));
  const endsPass = "sendTo" in document && document.sendTo.length > 0;
  const changing = leavesIn(form).flatMap((leaf) => (isFixed(leaf) ? [] : leaf.compare));
  const valuesFor = (name: FactName): unknown[] => changing.flatMap(({ fact, value }) => (fact === name ? value : []));
  const reads = (name: FactName): boolean => changing.some(({ fact }) => fact === name);
  const dayEdges = [...(valuesFor("timeOfDay") as string[]).map(parseTimeOfDay), ...(reads("dayOfWeek") ? [0] : [])];
  const instants = window ? [window.from, window.to].filter(Number.isFinite) : [];
  const mixed = conjunctsOf(form).filter((conjunct) => !isFixed(conjunct));
  return {
    readsCounts: changing.some(({ fact }) => ["pool", "server"].includes(FACTS[fact].group)),
    changesEachMinute: reads("poolAdmitsPerSecond") || spending.some((leaf) => endsPass || !staysTrueAsItGrows(leaf)),
    readsSpending: spending.length > 0,
    readsUser: reads("userSeats") || reads("userSeatHoursThisMonth"),
    readsProject: reads("projectSeatHoursThisMonth") || reads("projectCostThisMonth"),
    readsUserSeats: reads("userSeats"),
    readsClock: dayEdges.length + instants.length + spending.length > 0,
    waitEdges: (valuesFor("minutesWaited") as number[]).flatMap((value) => [Math.floor(value), Math.floor(value) + 1]),
    dayEdges,
    instants,
    distinctions: mixed
      .flatMap(leavesIn)
      .filter(isFixed)
      .map((leaf) => new Predicate(leaf)),
  };
}

const known = new WeakMap<CompiledRule | CompiledReservation, Sensitivity>();

export function sensitivityOf(document: CompiledRule | CompiledReservation): Sensitivity {
  let found = known.get(document);
  if (found === undefined) {
    found = sensitivity(document);
    known.set(document, found);
  }
  return found;
}
