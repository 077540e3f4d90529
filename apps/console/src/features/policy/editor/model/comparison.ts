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
import { parseNumber } from "../../../../ui/parse-number.ts";
import { isSame } from "../../draft/merge.ts";

type ListItem = string | number;

/** Undefined is a blank, and NaN is text that is no number. Neither validates. */
export type DraftValue = string | number | boolean | readonly ListItem[] | ListReference | undefined;

export interface Comparison {
  readonly type: "compare";
  readonly fact: FactName;
  readonly op: Operator;
  readonly value: DraftValue;
  /** Typed into a list and not yet made a chip. It counts as the last value. */
  readonly typing?: string;
  /** The values or the named list that the present operator cannot take. They come back with one that can. */
  readonly setAside?: readonly ListItem[] | ListReference;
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
  if (!("typing" in comparison || "setAside" in comparison)) return comparison;
  const { typing = "", setAside: _, ...rest } = comparison;
  const last = toListItem(rest.fact, typing.trim());
  return last === "" || itemsIn(rest).includes(last) ? rest : { ...rest, value: [...itemsIn(rest), last] };
}

/** A fact of another type resets the operator and the value. */
export function withFact(comparison: Comparison, fact: FactName): Comparison {
  if (FACTS[fact].type !== FACTS[comparison.fact].type) return newComparison(fact);
  const isBlank = comparison.value === undefined || comparison.value === "";
  return { ...comparison, fact, value: isBlank ? blankValue(fact, comparison.op) : comparison.value };
}

/** A single value becomes the first chip, and the first chip the single value. Nothing is lost on the way there and back. */
export function withOperator(comparison: Comparison, op: Operator): Comparison {
  const before = settled(comparison);
  const { fact, value } = before;
  const { type } = FACTS[fact];
  const isBlank = value === undefined || isSame(value, blankValue(fact, before.op));
  const list = [value, isBlank && comparison.setAside].find(isListReference);
  if (list) {
    return takesNamedList(type, op)
      ? { ...before, op, value: list }
      : { ...before, op, value: blankValue(fact, op), setAside: list };
  }
  if (takesList(op) === takesList(before.op)) return { ...comparison, op };
  if (takesList(op)) {
    const isFilled = (typeof value === "string" && value !== "") || Number.isFinite(value);
    const others = Array.isArray(comparison.setAside) ? comparison.setAside : [];
    return { ...before, op, value: [...new Set([...(isFilled ? [value as ListItem] : []), ...others])] };
  }
  const first = itemsIn(before).find((item) => typeof item === (type === "number" ? "number" : "string"));
  return {
    ...before,
    op,
    value: first ?? blankValue(fact, op),
    setAside: itemsIn(before).filter((item) => item !== first),
  };
}
