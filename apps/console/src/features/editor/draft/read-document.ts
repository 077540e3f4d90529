import {
  ACTION_KINDS,
  type ActionKind,
  FACT_NAMES,
  FACTS,
  type FactName,
  GROUP_TYPES,
  LIMITS,
  OPERATORS,
  type Operator,
  RESERVATION_FACTS,
  RULE_SET,
  TIME_FACTS,
  takesList,
} from "@usher/engine";
import * as z from "zod";
import { type Draft, draftOf, type Kind, type LooseDocument, type TreeName } from "./draft.ts";
import { leavesIn } from "./tree.ts";

// These schemas accept what the form can show, which is more than can be saved: blanks, and values out of range.

const text = z.string().optional();
/** JSON writes NaN as null. */
const number = z
  .number()
  .nullable()
  .transform((value) => value ?? Number.NaN)
  .optional();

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
        value: valueFor(fact, op),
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

function serversOf(entry: z.ZodType): z.ZodRawShape {
  return { servers: z.array(entry).max(LIMITS.listValues).optional() };
}

const PARAMS: Record<ActionKind, z.ZodRawShape> = {
  Cascade: serversOf(
    z.union([
      z.string(),
      z.strictObject({ target: text, maxUsagePct: number }),
      z.strictObject({ target: text, maxSeats: number }),
    ]),
  ),
  RoundRobin: {},
  WeightedRoundRobin: serversOf(z.strictObject({ target: text, weight: number })),
  Prefer: { target: text },
  SendTo: { target: text },
  KeepOff: { target: text },
  Deny: { reason: text },
  Throttle: { maxPerSecond: number, maxHoldSeconds: number },
};

function schemaFor(kind: Kind): z.ZodType {
  const when = conditionOn(factsFor(kind, "when"));
  const shared = {
    id: text,
    description: text,
    enabled: z.boolean().optional(),
    effectiveFrom: text,
    effectiveTo: text,
    when,
  };
  if (kind === "reservation") {
    return z.strictObject({ ...shared, vendor: text, feature: text, seats: number, during: conditionOn(TIME_FACTS) });
  }
  const action = z.union(
    ACTION_KINDS.map((name) =>
      z.strictObject({ kind: z.literal(name), params: z.strictObject(PARAMS[name]).optional() }),
    ),
  );
  const then = z.array(action).max(LIMITS.actions).optional();
  return z.strictObject({ ...shared, ruleSet: z.literal(RULE_SET).optional(), priority: number, then });
}

const schemas: Partial<Record<Kind, z.ZodType>> = {};

/** The draft that holds all of `input`, or nothing if the form has no place for some of it. */
export function readDocument(kind: Kind, input: unknown): Draft | undefined {
  schemas[kind] ??= schemaFor(kind);
  const parsed = schemas[kind].safeParse(input);
  if (!parsed.success) return undefined;
  const draft = draftOf(kind, parsed.data as LooseDocument);
  return [draft.when, draft.during].every((tree) => leavesIn(tree, tree.root) <= LIMITS.conditions) ? draft : undefined;
}
