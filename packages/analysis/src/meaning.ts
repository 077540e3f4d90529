import {
  type Compare,
  type Condition,
  effectiveWindow,
  FACTS,
  type Network,
  type NormalForm,
  normalForm,
  parseNetwork,
  parseTimeOfDay,
  type Scheduled,
} from "@usher/engine";
import { all, any, atom, type Formula, not } from "./logic/formula.ts";
import { Memberships } from "./logic/memberships.ts";
import { justAbove, Ranges } from "./logic/ranges.ts";
import { Texts } from "./logic/texts.ts";
import { ADDRESS, DOWN, INSTANT, isOneOf, knows, type Pass, UP, variableOf, within } from "./variables.ts";

function numberRanges({ fact, op, value }: Compare): Ranges {
  const whole = FACTS[fact].range?.whole;
  const atLeast = (bound: number): number => (whole ? Math.ceil(bound) : bound);
  const above = (bound: number): number => atLeast(whole && bound < 0 ? 0 : justAbove(bound));
  const bound = value as number;
  if (op === "gt") return Ranges.of([above(bound), Infinity]);
  if (op === "gte") return Ranges.of([atLeast(bound), Infinity]);
  if (op === "lt") return Ranges.of([-Infinity, atLeast(bound)]);
  if (op === "lte") return Ranges.of([-Infinity, above(bound)]);
  const values = [...new Set([value].flat() as number[])].filter((item) => item >= 0).sort((a, b) => a - b);
  return Ranges.of(...values.map((item) => [atLeast(item), above(item)] as const));
}

function compareAtom(compare: Compare, pass: Pass): Formula {
  const { fact, op, value } = compare;
  const variable = variableOf(fact, pass);
  if (fact === "serverHealthy") return knows(pass, value ? UP : DOWN);
  if (op === "matches")
    return atom(variable, Texts.matching(value as string, false), Texts.matching(value as string, true));
  if (op === "inNetwork") {
    const { first, last } = parseNetwork(value as string) as Network;
    return within(ADDRESS, Ranges.of([BigInt(first), BigInt(last) + 1n]));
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

function formulaOf(form: NormalForm, pass: Pass): Formula {
  if (form.kind !== "leaf") return (form.kind === "all" ? all : any)(form.items.map((item) => formulaOf(item, pass)));
  const fact = FACTS[form.compare.fact];
  const plain = compareAtom(form.compare, pass);
  const test = form.negated ? not(plain) : plain;
  if (fact.group !== "server") return test;
  // Plain or negated, a comparison holds only where its fact is known.
  return all([fact.knownWhenDown ? knows(pass, UP, DOWN) : knows(pass, UP), test]);
}

/** When a condition is true, as opposed to false or unknown. */
export function meaningOf(condition: Condition, pass: Pass = 0): Formula {
  return formulaOf(normalForm(condition), pass);
}

export function inWindow(item: Omit<Scheduled, "enabled">): Formula {
  const { from, to } = effectiveWindow(item);
  return from === -Infinity && to === Infinity ? all([]) : within(INSTANT, Ranges.of([from, to]));
}
