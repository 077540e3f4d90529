import { type Day, FACTS, type FactName } from "../catalog/facts.ts";
import type { Operator } from "../catalog/operators.ts";
import { catalogWording } from "../catalog/wording.ts";
import type { Locale } from "../locale.ts";
import { type GroupType, isListReference } from "../model/rule.ts";
import { MISSING } from "./phrases.ts";
import { english } from "./phrases-en.ts";
import { japanese } from "./phrases-ja.ts";

export const phrases = { en: english, ja: japanese };

/** A condition that may be half written. */
export type DraftCondition = DraftCompare | { type: GroupType; items: readonly DraftCondition[] };

export interface DraftCompare {
  type: "compare";
  fact?: FactName;
  op?: Operator;
  value?: unknown;
}

/** Past these a sentence says "and N more", so that it stays readable and quick to make. */
const MAX_VALUES = 8;
const MAX_CLAUSES = 24;

const OPPOSITE: Partial<Record<Operator, "gt" | "gte" | "lt" | "lte">> = { gt: "lte", gte: "lt", lt: "gte", lte: "gt" };

export function describeNumber(value: unknown): string {
  return typeof value === "number" && Number.isFinite(value) ? String(value) : MISSING;
}

function describeValue(name: FactName, value: unknown, locale: Locale): string {
  const { type, unit = "" } = FACTS[name];
  if (type === "number") return describeNumber(value) + unit;
  if (typeof value !== "string" || (value === "" && type === "time")) return MISSING;
  if (value === "") return phrases[locale].blank;
  if (type === "choice") return catalogWording[locale].days[value as Day] ?? value;
  return /[\s,()]|^blank$/.test(value) ? phrases[locale].quote(value) : value;
}

function describeCompare({ fact, op, value }: DraftCompare, negated: boolean, locale: Locale): string {
  if (fact === undefined || op === undefined) return MISSING;
  const say = phrases[locale];
  const isNegated = negated !== (op === "ne");
  if (FACTS[fact].type === "boolean") return say.flag(fact, (value !== false) !== isNegated);
  if (isListReference(value)) return say.inList(fact, op, value.list || MISSING, isNegated);
  const values = Array.isArray(value) ? value : [value];
  const shown = values.slice(0, MAX_VALUES).map((item) => describeValue(fact, item, locale));
  if (op === "between") return say.compare(fact, op, [shown[0] ?? MISSING, shown[1] ?? MISSING], isNegated);
  const text = [say.list(shown, values.length - shown.length) || MISSING];
  const opposite = isNegated ? OPPOSITE[op] : undefined;
  if (opposite !== undefined) return say.compare(fact, opposite, text, false);
  if (op === "containsAny" && values.length === 1) return say.compare(fact, "contains", text, isNegated);
  return say.compare(fact, op === "ne" || (op === "in" && values.length === 1) ? "eq" : op, text, isNegated);
}

function countCompares(conditions: readonly DraftCondition[]): number {
  return conditions.reduce((sum, item) => sum + (item.type === "compare" ? 1 : countCompares(item.items)), 0);
}

/** A clause such as "feature is MATLAB and user is none of ana, bo"; nothing for a condition that always holds. */
export function describeCondition(root: DraftCondition, locale: Locale = "en"): string | undefined {
  const say = phrases[locale];
  let clausesLeft = MAX_CLAUSES;

  // Negation is pushed down to the comparisons, which is how people say it and keeps the meaning.
  function visit(condition: DraftCondition, negated: boolean, parent?: "all" | "any"): string {
    if (condition.type === "compare") {
      clausesLeft--;
      return describeCompare(condition, negated, locale);
    }
    const { type, items } = condition;
    const kind = (type === "anyOf") === negated ? "all" : "any";
    const clauses: string[] = [];
    for (const item of items) {
      if (clausesLeft <= 0) {
        clauses.push(say.moreConditions(countCompares(items.slice(clauses.length))));
        break;
      }
      clauses.push(visit(item, negated !== (type === "not"), items.length === 1 ? parent : kind));
    }
    if (clauses.length < 2) return clauses[0] ?? MISSING;
    return parent === undefined || parent === kind ? say.join(kind, clauses) : say.nested(say.join(kind, clauses));
  }

  return root.type === "allOf" && root.items.length === 0 ? undefined : visit(root, false);
}
