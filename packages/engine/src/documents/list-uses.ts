import { FACTS } from "../catalog/facts.ts";
import { takesList } from "../catalog/operators.ts";
import type { Locale } from "../locale.ts";
import { listValues } from "../match/list-matcher.ts";
import { type Compare, comparesOf, isListReference, type Reservation, type Rule } from "../model/rule.ts";
import { nearMiss } from "../near-miss.ts";
import { valueSchema } from "../schema/condition.ts";
import { validationWording } from "../schema/messages.ts";
import { type FieldError, validate } from "../schema/validate.ts";
import type { PolicySet } from "./policy-set.ts";

export interface ListUse {
  list: string;
  compare: Compare;
  /** Of the comparison's value, within its document. */
  path: string;
}

const uses = new WeakMap<Rule | Reservation, ListUse[]>();

export function listUses(document: Rule | Reservation): ListUse[] {
  let found = uses.get(document);
  if (found === undefined) {
    const during = "during" in document && document.during ? comparesOf(document.during, "during") : [];
    found = [...comparesOf(document.when), ...during].flatMap(({ compare, path }) =>
      isListReference(compare.value) ? [{ list: compare.value.list, compare, path: `${path}.value` }] : [],
    );
    uses.set(document, found);
  }
  return found;
}

/** The ids of the named lists that a rule or reservation reads. */
export function listsUsedBy(document: Rule | Reservation): string[] {
  return [...new Set(listUses(document).map(({ list }) => list))];
}

/** `path` is within the set, as `rules.3.when.value`. The other fields let a caller point at an edit instead. */
export interface ListError extends FieldError {
  kind: "rule" | "reservation";
  id: string;
  pathInDocument: string;
  list: string;
  /** The place of the value that does not suit. Absent where the list does not exist. */
  valueIndex?: number;
}

type Problem = Pick<ListError, "message" | "valueIndex">;

const MOST_ERRORS = 100;

/** Lists that do not exist, and values that do not suit an operator that uses them. */
export function listErrors(
  { rules, reservations, lists }: Pick<PolicySet, "rules" | "reservations" | "lists">,
  locale: Locale = "en",
): ListError[] {
  const words = validationWording[locale];
  const valuesById = listValues(lists);

  function check({ list, compare: { fact, op } }: ListUse): Problem | undefined {
    const values = valuesById.get(list);
    if (values === undefined) {
      const miss = nearMiss(list, [...valuesById.keys()]);
      return { message: words.unknownList(list) + (miss === undefined ? "" : words.didYouMean(miss)) };
    }
    // Any text suits the other comparisons.
    if (op !== "inNetwork" && FACTS[fact].choices === undefined) return undefined;
    const schema = valueSchema(FACTS[fact], takesList(op) ? "eq" : op);
    for (const [valueIndex, value] of values.entries()) {
      const result = validate(schema, value, locale);
      if (!result.ok)
        return { valueIndex, message: words.unsuitableValue(list, value, result.errors[0]?.message ?? "") };
    }
    return undefined;
  }

  const checked = new Map<string, Problem | undefined>();
  const errors: ListError[] = [];
  for (const [kind, documents] of [
    ["rule", rules],
    ["reservation", reservations],
  ] as const) {
    for (const [index, document] of documents.entries()) {
      for (const use of listUses(document)) {
        const { list, compare, path } = use;
        const key = `${compare.fact} ${compare.op} ${list}`;
        if (!checked.has(key)) checked.set(key, check(use));
        const problem = checked.get(key);
        if (problem === undefined) continue;
        errors.push({
          ...problem,
          path: `${kind}s.${index}.${path}`,
          kind,
          id: document.id,
          pathInDocument: path,
          list,
        });
        if (errors.length === MOST_ERRORS) return errors;
      }
    }
  }
  return errors;
}
