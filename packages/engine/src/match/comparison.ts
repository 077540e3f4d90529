import type { FactValue } from "../catalog/facts.ts";
import { OPERATORS } from "../catalog/operators.ts";
import type { Compare } from "../model/rule.ts";
import { type ListMatcher, listMatcher } from "./list-matcher.ts";
import { parseTimeOfDay } from "./local-clock.ts";
import { type Address, type Network, parseNetwork } from "./network.ts";
import { foldCase, matchesFolded } from "./pattern.ts";

/** What an operator looks at: an address or null for `inNetwork`, else the fact's value. */
export type Subject = FactValue | Address | null;

/** Up to this many values, looking through a list is quicker than hashing. */
const SHORT_LIST = 4;
const OPERATOR_NAMES = Object.values(OPERATORS).flat();

/** An operator and its value, prepared once. One class and one switch keep the hot call site monomorphic. */
export class Comparison {
  private readonly op: Compare["op"] | "namedList";
  private readonly operand: unknown;
  private readonly start: Address = 0;
  private readonly end: Address = 0;

  /** `members` are the values of the named list that `value` refers to, if it does. */
  constructor({ op, value }: Pick<Compare, "op" | "value">, members?: readonly string[]) {
    // The catalog's own string, which the switch can compare by identity.
    this.op = members ? "namedList" : (OPERATOR_NAMES.find((name) => name === op) as Compare["op"]);
    if (members) this.operand = listMatcher(members, op);
    else if (op === "between") [this.start, this.end] = (value as string[]).map(parseTimeOfDay) as [number, number];
    else if (op === "inNetwork") ({ first: this.start, last: this.end } = parseNetwork(value as string) as Network);
    else if (op === "matches") this.operand = foldCase(value as string);
    else this.operand = Array.isArray(value) && value.length > SHORT_LIST ? new Set<unknown>(value) : value;
  }

  accepts(subject: Subject): boolean {
    const { operand } = this;
    switch (this.op) {
      case "eq":
        return subject === operand;
      case "gte":
        return (subject as number) >= (operand as number);
      case "gt":
        return (subject as number) > (operand as number);
      case "lt":
        return (subject as number) < (operand as number);
      case "lte":
        return (subject as number) <= (operand as number);
      case "in":
        return this.lists(subject);
      case "matches":
        return matchesFolded(operand as string, subject as string);
      case "between": {
        const minute = subject as number;
        return this.start < this.end
          ? minute >= this.start && minute < this.end
          : minute >= this.start || minute < this.end;
      }
      case "containsAny":
        for (const name of subject as string[]) if (this.lists(name)) return true;
        return false;
      case "inNetwork":
        return subject !== null && (subject as Address) >= this.start && (subject as Address) <= this.end;
      case "ne":
        return subject !== operand;
      case "namedList":
        return (operand as ListMatcher)(subject);
    }
  }

  private lists(value: unknown): boolean {
    const { operand } = this;
    if (!Array.isArray(operand)) return (operand as Set<unknown>).has(value);
    for (let index = 0; index < operand.length; index++) if (operand[index] === value) return true;
    return false;
  }
}
