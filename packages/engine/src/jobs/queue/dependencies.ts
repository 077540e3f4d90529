import { FACTS, type FactName, SPENDING_FACTS } from "../../catalog/facts.ts";
import type { CompiledRule } from "../../decide/compile-rule.ts";
import type { CompiledReservation } from "../../decide/reservations.ts";
import { parseTimeOfDay } from "../../match/local-clock.ts";
import { conjunctsOf, isFixed, leavesIn, type NormalLeaf } from "../../match/normal-form.ts";
import { Predicate } from "../../match/predicate.ts";

/** What can change a condition's answer for a job while the job waits. */
export interface Dependencies {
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
  waitThresholds: number[];
  /** The minutes of the day at which it may change. */
  minutesOfDay: number[];
  /** The start and end of its effective window. */
  instants: number[];
  /** Tests of the request itself that stand beside changing facts, as in "user is ana, or it is night". They split classes. */
  requestTests: Predicate[];
}

export function sortedUnique(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** True of "is at least", for example. */
function staysTrueAsItGrows({ compare: { op }, negated }: NormalLeaf): boolean {
  return negated ? op === "lt" || op === "lte" : op === "gt" || op === "gte";
}

function findDependencies(document: CompiledRule | CompiledReservation): Dependencies {
  const { form, window } = document;
  const spending = leavesIn(form).filter(({ compare }) => SPENDING_FACTS.includes(compare.fact));
  const endsPass = "sendTo" in document && document.sendTo.length > 0;
  const changing = leavesIn(form).flatMap((leaf) => (isFixed(leaf) ? [] : leaf.compare));
  const valuesFor = (name: FactName): unknown[] => changing.flatMap(({ fact, value }) => (fact === name ? value : []));
  const reads = (name: FactName): boolean => changing.some(({ fact }) => fact === name);
  const minutesOfDay = [
    ...(valuesFor("timeOfDay") as string[]).map(parseTimeOfDay),
    ...(reads("dayOfWeek") ? [0] : []),
  ];
  const instants = window ? [window.from, window.to].filter(Number.isFinite) : [];
  const mixed = conjunctsOf(form).filter((conjunct) => !isFixed(conjunct));
  return {
    readsCounts: changing.some(({ fact }) => ["pool", "server"].includes(FACTS[fact].group)),
    changesEachMinute: reads("poolAdmitsPerSecond") || spending.some((leaf) => endsPass || !staysTrueAsItGrows(leaf)),
    readsSpending: spending.length > 0,
    readsUser: reads("userSeats") || reads("userSeatHoursThisMonth"),
    readsProject: reads("projectSeatHoursThisMonth") || reads("projectCostThisMonth"),
    readsUserSeats: reads("userSeats"),
    readsClock: minutesOfDay.length + instants.length + spending.length > 0,
    waitThresholds: (valuesFor("minutesWaited") as number[]).flatMap((value) => [
      Math.floor(value),
      Math.floor(value) + 1,
    ]),
    minutesOfDay,
    instants,
    requestTests: mixed
      .flatMap(leavesIn)
      .filter(isFixed)
      .map((leaf) => new Predicate(leaf)),
  };
}

const known = new WeakMap<CompiledRule | CompiledReservation, Dependencies>();

export function dependenciesOf(document: CompiledRule | CompiledReservation): Dependencies {
  let found = known.get(document);
  if (found === undefined) {
    found = findDependencies(document);
    known.set(document, found);
  }
  return found;
}

/** Whether it has a limit for each user or each project. */
export function limitsPerName({ counts }: CompiledRule): boolean {
  return counts.some(({ per }) => per !== "all");
}

/**
 * Whether the rule can make a refusal depend on the user or project without the refusal naming the rule:
 * by steering some users to other servers, or by mixing their counts with the pool's.
 */
export function canTreatLanesDifferently(rule: CompiledRule): boolean {
  const { readsUser, readsProject, readsCounts } = dependenciesOf(rule);
  const readsNames = readsUser || readsProject;
  if (readsNames && rule.sendTo.length + rule.keepOff.length > 0) return true;
  return readsCounts && (readsNames || limitsPerName(rule));
}
