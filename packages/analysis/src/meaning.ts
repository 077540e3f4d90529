import {
  type Compare,
  type Condition,
  effectiveWindow,
  FACTS,
  type ListValues,
  type NormalForm,
  type NormalLeaf,
  normalForm,
  parseNetwork,
  parseTimeOfDay,
  type Scheduled,
  takesList,
} from "@usher/engine";
import { all, any, atom, type Formula, not } from "./logic/formula.ts";
import { Memberships } from "./logic/memberships.ts";
import { justAbove, Ranges } from "./logic/ranges.ts";
import { Texts } from "./logic/texts.ts";
import { ADDRESS, DOWN, factVariable, INSTANT, isOneOf, knows, type Pass, UP, within } from "./variables.ts";

function numberRanges({ fact, op, value }: Compare): Ranges {
  const whole = FACTS[fact].range?.whole;
  const atLeast = (bound: number): number => (whole ? Math.ceil(bound) : bound);
  const above = (bound: number): number => (whole ? Math.floor(bound) + 1 : justAbove(bound));
  const bound = value as number;
  if (op === "gt") return Ranges.of([above(bound), Infinity]);
  if (op === "gte") return Ranges.of([atLeast(bound), Infinity]);
  if (op === "lt") return Ranges.of([-Infinity, atLeast(bound)]);
  if (op === "lte") return Ranges.of([-Infinity, above(bound)]);
  const values = [...new Set([value].flat() as number[])].filter((item) => whole || item >= 0).sort((a, b) => a - b);
  return Ranges.of(...values.map((item) => [atLeast(item), above(item)] as const));
}

function compareAtom(compare: Compare, pass: Pass): Formula {
  const { fact, op, value } = compare;
  const variable = factVariable(fact, pass);
  if (fact === "serverHealthy") return knows(pass, value ? UP : DOWN);
  if (op === "matches")
    return atom(variable, Texts.matching(value as string, false), Texts.matching(value as string, true));
  if (op === "inNetwork") {
    // A list in a draft may hold anything.
    const network = parseNetwork(value as string);
    return network ? within(ADDRESS, Ranges.of([BigInt(network.first), BigInt(network.last) + 1n])) : any([]);
  }
  switch (FACTS[fact].type) {
    case "number":
      return within(variable, numberRanges(compare));
    case "boolean":
      return within(variable, Ranges.ofWholeNumbers([Number(value)]));
    case "time": {
      const [start, end] = (value as string[]).map(parseTimeOfDay) as [number, number];
      return within(variable, start < end ? Ranges.of([start, end]) : Ranges.of([end, start]).complement());
    }
    case "list": {
      const names = [new Set(value as string[])];
      return atom(variable, new Memberships(names, []), new Memberships([], names));
    }
    default:
      return isOneOf(variable, [value].flat() as string[]);
  }
}

const listMeanings = new WeakMap<readonly string[], Map<string, Formula>>();

/** One formula for each use of a list, however many rules share it. */
function leafFormula({ compare, members }: NormalLeaf, pass: Pass): Formula {
  if (members === undefined) return compareAtom(compare, pass);
  const byUse = listMeanings.get(members) ?? new Map<string, Formula>();
  const key = `${compare.fact} ${compare.op} ${pass}`;
  const values = takesList(compare.op) ? [members as string[]] : members;
  const formula = byUse.get(key) ?? any(values.map((value) => compareAtom({ ...compare, value }, pass)));
  listMeanings.set(members, byUse.set(key, formula));
  return formula;
}

export function toFormula(form: NormalForm, pass: Pass): Formula {
  if (form.kind !== "leaf") return (form.kind === "all" ? all : any)(form.items.map((item) => toFormula(item, pass)));
  const fact = FACTS[form.compare.fact];
  const plain = leafFormula(form, pass);
  const test = form.negated ? not(plain) : plain;
  if (fact.group !== "server") return test;
  // Plain or negated, a comparison holds only where its fact is known.
  return all([fact.knownWhenDown ? knows(pass, UP, DOWN) : knows(pass, UP), test]);
}

/** When a condition is true, as opposed to false or unknown. */
export function conditionFormula(condition: Condition, lists: ListValues, pass: Pass = 0): Formula {
  return toFormula(normalForm(condition, lists), pass);
}

export function inWindow(item: Omit<Scheduled, "enabled">): Formula {
  const { from, to } = effectiveWindow(item);
  return from === -Infinity && to === Infinity ? all([]) : within(INSTANT, Ranges.of([from, to]));
}
