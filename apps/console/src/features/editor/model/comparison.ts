import {
  FACTS,
  type FactName,
  isListReference,
  type ListReference,
  OPERATORS,
  type Operator,
  takesList,
  takesNamedList,
} from "@usher/engine";
import { parseNumber } from "../../../ui/parse-number.ts";

export type ListItem = string | number;

/** Undefined is a blank, and NaN is text that is no number. Neither validates. */
export type DraftValue = string | number | boolean | readonly ListItem[] | ListReference | undefined;

export interface Comparison {
  readonly type: "compare";
  readonly fact: FactName;
  readonly op: Operator;
  readonly value: DraftValue;
  /** Typed into a list and not yet made a chip. It counts as the last value. */
  readonly typing?: string;
}

/** A job may have no queue or project, so for these a blank is a value. */
export function mayBeEmpty(fact: FactName): boolean {
  return fact === "queue" || fact === "project";
}

export function blankValue(fact: FactName, op: Operator): DraftValue {
  if (takesList(op)) return [];
  if (op === "between") return ["18:00", "08:00"];
  if (FACTS[fact].type === "boolean") return true;
  return mayBeEmpty(fact) ? "" : FACTS[fact].choices?.[0];
}

export function newComparison(fact: FactName): Comparison {
  const op = OPERATORS[FACTS[fact].type][0];
  return { type: "compare", fact, op, value: blankValue(fact, op) };
}

/** A chip's value. In a list of numbers, text that is no number stays text, so that validation points at it. */
export function toListItem(fact: FactName, text: string): ListItem {
  const number = FACTS[fact].type === "number" ? parseNumber(text) : null;
  return number === null || Number.isNaN(number) ? text : number;
}

export function itemsIn({ value }: Comparison): readonly ListItem[] {
  return Array.isArray(value) ? value : [];
}

/** The comparison as it is stored. */
export function settled(comparison: Comparison): Comparison {
  if (!("typing" in comparison)) return comparison;
  const { typing = "", ...rest } = comparison;
  const last = toListItem(rest.fact, typing.trim());
  return last === "" || itemsIn(rest).includes(last) ? rest : { ...rest, value: [...itemsIn(rest), last] };
}

/** A fact of another type resets the operator and the value. */
export function withFact(comparison: Comparison, fact: FactName): Comparison {
  if (FACTS[fact].type !== FACTS[comparison.fact].type) return newComparison(fact);
  const isBlank = comparison.value === undefined || comparison.value === "";
  return { ...comparison, fact, value: isBlank ? blankValue(fact, comparison.op) : comparison.value };
}

/** A single value becomes the first chip, and the first chip the single value. */
export function withOperator(comparison: Comparison, op: Operator): Comparison {
  const before = settled(comparison);
  const { fact, value } = before;
  if (isListReference(value))
    return { ...before, op, value: takesNamedList(FACTS[fact].type, op) ? value : blankValue(fact, op) };
  if (takesList(op) === takesList(before.op)) return { ...before, op };
  if (takesList(op)) {
    const isFilled = (typeof value === "string" && value !== "") || Number.isFinite(value);
    return { ...before, op, value: isFilled ? [value as ListItem] : [] };
  }
  const wanted = FACTS[fact].type === "number" ? "number" : "string";
  return { ...before, op, value: itemsIn(before).find((item) => typeof item === wanted) ?? blankValue(fact, op) };
}
