import type { FactValue } from "../catalog/facts.ts";
import { OPERATORS } from "../catalog/operators.ts";
import type { Compare } from "../model/rule.ts";
import { type ListMatcher, listMatcher } from "./list-matcher.ts";
import { parseTimeOfDay } from "./local-clock.ts";
import { type Address, type Network, parseNetwork } from "./network.ts";
import { foldCase, matchesFolded } from "./pattern.ts";

/** What an operator looks at: an address or null for `inNetwork`, else the fact's value. */
export type Subject = FactValue | Address | null;

type Operation = Pick<Compare, "op" | "value">;

/** The numbers from `least` to `most`, or with `isInside` false all the others. */
type Range = [least: number, most: number, isInside: boolean];

/** Up to this many values, looking through a list is quicker than hashing. */
const SHORT_LIST = 4;
const OPERATOR_NAMES = Object.values(OPERATORS).flat();

function rangeOf({ op, value }: Operation): Range | undefined {
  if (op === "gte" || op === "lt") return [value as number, Infinity, op === "gte"];
  if (op === "lte" || op === "gt") return [-Infinity, value as number, op === "lte"];
  if (op !== "between") return undefined;
  const [start, end] = (value as string[]).map(parseTimeOfDay) as [number, number];
  return start < end ? [start, end - 1, true] : [end, start - 1, false];
}

/** An operator and its value, prepared once. One class keeps the hot call site monomorphic. */
export class Comparison {
  private readonly op: Compare["op"] | "range" | "namedList";
  private readonly operand: unknown;
  private readonly least: number;
  private readonly most: number;
  private readonly isInside: boolean;

  /** `members` are the values of the named list that `value` refers to, if it does. */
  constructor({ op, value }: Operation, members?: readonly string[]) {
    const range = rangeOf({ op, value });
    [this.least, this.most, this.isInside] = range ?? [0, 0, true];
    // The catalog's own string, which the switch can compare by identity.
    this.op = range ? "range" : members ? "namedList" : (OPERATOR_NAMES.find((name) => name === op) as Compare["op"]);
    if (members) this.operand = listMatcher(members, op);
    else if (op === "inNetwork") this.operand = parseNetwork(value as string);
    else if (op === "matches") this.operand = foldCase(value as string);
    else this.operand = Array.isArray(value) && value.length > SHORT_LIST ? new Set<unknown>(value) : value;
  }

  /** Short enough to be inlined: ranges are what a decision tests most. */
  accepts(subject: Subject): boolean {
    if (this.op !== "range") return this.acceptsName(subject);
    return ((subject as number) >= this.least && (subject as number) <= this.most) === this.isInside;
  }

  private acceptsName(subject: Subject): boolean {
    const { operand } = this;
    switch (this.op) {
      case "in":
        return this.lists(subject);
      case "matches":
        return matchesFolded(operand as string, subject as string);
      case "containsAny":
        for (const name of subject as string[]) if (this.lists(name)) return true;
        return false;
      case "inNetwork": {
        const { first, last } = operand as Network;
        return subject !== null && (subject as Address) >= first && (subject as Address) <= last;
      }
      case "namedList":
        return (operand as ListMatcher)(subject);
      default:
        return (subject === operand) === (this.op === "eq");
    }
  }

  private lists(value: unknown): boolean {
    const { operand } = this;
    return Array.isArray(operand) ? operand.includes(value) : (operand as Set<unknown>).has(value);
  }
}
