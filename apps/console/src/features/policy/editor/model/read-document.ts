import {
  ACTION_KINDS,
  FACT_NAMES,
  FACTS,
  type FactName,
  GROUP_TYPES,
  LIMIT_SCOPES,
  LIMITS,
  OPERATORS,
  type Operator,
  RESERVATION_FACTS,
  RULE_SET,
  TIME_FACTS,
  takesList,
  takesNamedList,
} from "@usher/engine";
import * as z from "zod";
import { PARAM_NAMES, type ParamName } from "./action-values.ts";
import { type Content, type Kind, type LooseDocument, type RuleDraft, type TreeName, toContent } from "./rule-draft.ts";
import { leavesIn } from "./tree.ts";

// These schemas accept what the form can show, which is more than can be saved: blanks, and values out of range.

const text = z.string().optional();
/** JSON writes NaN as null. */
const number = z
  .number()
  .nullable()
  .transform((value) => value ?? Number.NaN)
  .optional();

const listReference = z.strictObject({ list: z.string() });

export function factsFor(kind: Kind, tree: TreeName): readonly FactName[] {
  if (kind === "rule") return FACT_NAMES;
  return tree === "when" ? RESERVATION_FACTS : TIME_FACTS;
}

function valueFor(fact: FactName, op: Operator): z.ZodType {
  const { type, choices } = FACTS[fact];
  const single = choices ? z.enum(choices) : z.string();
  if (op === "between") return z.tuple([z.string(), z.string()]);
  if (takesList(op)) return z.array(type === "number" ? z.union([z.number(), z.string()]) : single);
  if (type === "boolean") return z.boolean();
  if (type === "number") return number;
  return choices ? single : text;
}

function conditionOn(facts: readonly FactName[]): z.ZodType {
  const comparisons = facts.map((fact) => {
    const shapes = OPERATORS[FACTS[fact].type].map((op) =>
      z.strictObject({
        type: z.literal("compare"),
        fact: z.literal(fact),
        op: z.literal(op),
        value: takesNamedList(FACTS[fact].type, op) ? listReference.or(valueFor(fact, op)) : valueFor(fact, op),
      }),
    );
    return z.discriminatedUnion("op", shapes as [(typeof shapes)[number]]);
  });
  const comparison = z.discriminatedUnion("fact", comparisons as [(typeof comparisons)[number]]);
  // One schema for each level, so that deeper input is refused without being walked.
  let condition: z.ZodType = comparison;
  for (let level = 0; level < LIMITS.depth; level++) {
    const group = z.strictObject({ type: z.enum(GROUP_TYPES), items: z.array(condition) });
    condition = z.discriminatedUnion("type", [comparison, group]);
  }
  return condition.optional();
}

function listWithin(entry: z.ZodType): z.ZodType {
  return z.array(entry).max(LIMITS.listValues).optional();
}

const cascadeSteps = listWithin(
  z.union([
    z.string(),
    z.strictObject({ target: text, maxUsagePct: number }),
    z.strictObject({ target: text, maxSeats: number }),
  ]),
);

const PARAMS: Record<ParamName, z.ZodType> = {
  servers: listWithin(z.strictObject({ target: text, weight: number })),
  target: text,
  reason: text,
  maxPerSecond: number,
  maxHoldSeconds: number,
  seats: number,
  pct: number,
  per: z.enum(LIMIT_SCOPES).optional(),
  borrow: z.boolean().optional(),
};

const action = z.union(
  ACTION_KINDS.map((kind) => {
    const shape = PARAM_NAMES[kind].map((name) => [name, kind === "Cascade" ? cascadeSteps : PARAMS[name]]);
    const params = z.strictObject(Object.fromEntries(shape)).refine((given) => !("seats" in given && "pct" in given));
    return z.strictObject({ kind: z.literal(kind), params: params.optional() });
  }),
);

function schemaFor(kind: Kind): z.ZodType {
  const when = conditionOn(factsFor(kind, "when"));
  const shared = {
    id: text,
    description: text,
    enabled: z.boolean().optional(),
    effectiveFrom: text,
    effectiveTo: text,
    desktops: z.boolean().optional(),
    when,
  };
  if (kind === "reservation") {
    return z.strictObject({ ...shared, vendor: text, feature: text, seats: number, during: conditionOn(TIME_FACTS) });
  }
  const then = z.array(action).max(LIMITS.actions).optional();
  return z.strictObject({ ...shared, ruleSet: z.literal(RULE_SET).optional(), priority: number, then });
}

const schemas: Partial<Record<Kind, z.ZodType>> = {};

/** All of `input` as the controls hold it, or nothing if they have no place for some of it. */
export function readDocument(kind: Kind, input: unknown): Content | undefined {
  schemas[kind] ??= schemaFor(kind);
  const parsed = schemas[kind].safeParse(input);
  if (!parsed.success) return undefined;
  const content = toContent(kind, parsed.data as LooseDocument);
  const fits = [content.when, content.during].every((tree) => leavesIn(tree, tree.root) <= LIMITS.conditions);
  return fits ? content : undefined;
}

export function parseJson(text: string): { value: unknown } | { fault: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { fault: (error as SyntaxError).message };
  }
}

/** Puts the text into the form if the form can hold all of it, and otherwise keeps it as typed. */
export function withJson(draft: RuleDraft, text: string): RuleDraft {
  const parsed = parseJson(text);
  const content = "value" in parsed ? readDocument(draft.kind, parsed.value) : undefined;
  return { ...draft, ...content, unappliedJson: content ? undefined : text };
}
