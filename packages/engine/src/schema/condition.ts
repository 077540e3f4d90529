import * as z from "zod";
import { FACT_NAMES, FACTS, type Fact, type FactName } from "../catalog/facts.ts";
import { LIMITS } from "../catalog/limits.ts";
import { OPERATORS, type Operator, takesList, takesNamedList } from "../catalog/operators.ts";
import { groupBy } from "../group-by.ts";
import { parseNetwork } from "../match/network.ts";
import { type Compare, type Condition, comparesOf, GROUP_TYPES } from "../model/rule.ts";
import { boundedList, guarded, idSchema, patternSchema, textSchema } from "./fields.ts";
import { because } from "./validate.ts";

const timeSchema = patternSchema(
  /^([01]\d|2[0-3]):[0-5]\d$/,
  because((words) => words.timeOfDay),
);

const timeRangeSchema = z
  .array(timeSchema)
  .length(2)
  .refine(
    ([start, end]) => start !== end,
    because((words) => words.equalTimes),
  );

const networkSchema = textSchema.refine(
  (text) => parseNetwork(text) !== undefined,
  because((words) => words.network),
);

export function valueSchema(fact: Fact, op: Operator): z.ZodType {
  if (op === "between") return timeRangeSchema;
  if (op === "inNetwork") return networkSchema;
  if (takesList(op)) return boundedList(valueSchema(fact, "eq"), { min: 1, max: LIMITS.listValues });
  if (fact.choices !== undefined) return z.enum(fact.choices);
  if (fact.type === "number") return z.number();
  return fact.type === "boolean" ? z.boolean() : textSchema;
}

const listReferenceSchema = z.strictObject({ list: idSchema });

type Options = [z.core.$ZodTypeDiscriminable, ...z.core.$ZodTypeDiscriminable[]];

/** Facts that take the same operators and values share one branch of the schema. */
function familiesOfFacts(): FactName[][] {
  return [...groupBy(FACT_NAMES, (name) => (FACTS[name].choices ? name : FACTS[name].type)).values()];
}

function familySchema(names: FactName[]): z.core.$ZodTypeDiscriminable {
  const fact = FACTS[names[0] as FactName];
  const options: z.core.$ZodTypeDiscriminable[] = OPERATORS[fact.type].map((op) =>
    z.strictObject({
      type: z.literal("compare"),
      fact: z.enum(names),
      op: z.literal(op),
      value: takesNamedList(fact.type, op)
        ? z.union([valueSchema(fact, op), listReferenceSchema])
        : valueSchema(fact, op),
    }),
  );
  return z.discriminatedUnion("op", options as Options);
}

const anyCompare = z.discriminatedUnion("fact", familiesOfFacts().map(familySchema) as Options);

/** One comparison alone, for a form that checks a row at a time. */
export const compareSchema = anyCompare as unknown as z.ZodType<Compare, Compare>;

const treeSchema = z
  .discriminatedUnion("type", [
    anyCompare,
    z.strictObject({
      type: z.enum(GROUP_TYPES),
      get items(): z.ZodArray<z.ZodType> {
        return z.array(treeSchema);
      },
    }),
  ])
  .meta({ id: "Condition" }) as unknown as z.ZodType<Condition, Condition>;

/** Walks level by level, because a recursive check of unchecked input could overflow the stack. */
function sizeProblem(input: unknown): ReturnType<typeof because> | undefined {
  let leaves = 0;
  let level = [input];
  for (let depth = 1; level.length > 0; depth++) {
    const next: unknown[][] = [];
    for (const node of level) {
      const items = (node as { items?: unknown } | null | undefined)?.items;
      if (Array.isArray(items) && depth > LIMITS.depth) return because((words) => words.tooDeep(LIMITS.depth));
      if (Array.isArray(items) && items.length > 0) next.push(items);
      else if (++leaves > LIMITS.conditions) return because((words) => words.tooManyConditions(LIMITS.conditions));
    }
    level = next.flat();
  }
  return undefined;
}

function refuseEmptyGroups(node: Condition, path: PropertyKey[], context: z.RefinementCtx): void {
  if (node.type === "compare") return;
  const matchesEverything = path.length === 0 && node.type === "allOf";
  if (node.items.length === 0 && !matchesEverything) {
    context.addIssue({ code: "custom", path: [...path, "items"], ...because((words) => words.emptyGroup) });
  }
  node.items.forEach((item, index) => {
    if (item.type !== "compare") refuseEmptyGroups(item, [...path, "items", index], context);
  });
}

export const conditionSchema = guarded(
  sizeProblem,
  z.lazy(() => treeSchema).superRefine((root, context) => refuseEmptyGroups(root, [], context)),
);

/** A condition that may test only some facts. */
export function conditionOn(allowed: FactName[]): typeof conditionSchema {
  return conditionSchema.superRefine((root, context) => {
    for (const { compare, path } of comparesOf(root, "")) {
      if (allowed.includes(compare.fact)) continue;
      const problem = because((words) => words.factNotAllowed(allowed.join(", ")));
      context.addIssue({ code: "custom", path: `${path}.fact`.split(".").slice(1), ...problem });
    }
  });
}
