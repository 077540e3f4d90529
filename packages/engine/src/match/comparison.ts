import type { FactValue } from "../catalog/facts.ts";
import type { Compare } from "../model/rule.ts";
import { parseTimeOfDay } from "./local-clock.ts";
import { type Network, parseNetwork } from "./network.ts";
import { foldCase, matchesFolded } from "./pattern.ts";

/** What an operator looks at: a case-folded text for `matches`, an address or null for `inNetwork`, else the value. */
export type Subject = FactValue | bigint | null;

/** An operator and its value, prepared once. One class and one switch keep the hot call site monomorphic. */
export class Comparison {
  private readonly op: Compare["op"];
  private readonly operand: unknown;
  private readonly start: number = 0;
  private readonly end: number = 0;

  constructor({ op, value }: Pick<Compare, "op" | "value">) {
    this.op = op;
    if (op === "between") [this.start, this.end] = (value as string[]).map(parseTimeOfDay) as [number, number];
    if (op === "matches") this.operand = foldCase(value as string);
    else if (op === "inNetwork") this.operand = parseNetwork(value as string);
    else this.operand = Array.isArray(value) ? new Set<unknown>(value) : value;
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
        return (operand as Set<unknown>).has(subject);
      case "matches":
        return matchesFolded(operand as string, subject as string);
      case "between": {
        const minute = subject as number;
        return this.start < this.end
          ? minute >= this.start && minute < this.end
          : minute >= this.start || minute < this.end;
      }
      case "containsAny":
        for (const name of subject as string[]) if ((operand as Set<unknown>).has(name)) return true;
        return false;
      case "inNetwork": {
        const { first, last } = operand as Network;
        return subject !== null && (subject as bigint) >= first && (subject as bigint) <= last;
      }
      case "ne":
        return subject !== operand;
    }
  }
}
