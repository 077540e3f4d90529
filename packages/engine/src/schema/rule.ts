import * as z from "zod";
import { BUILT_IN_PREFIX, isBuiltIn, isUnchangedBuiltIn } from "../catalog/built-ins.ts";
import { RESERVATION_FACTS, TIME_FACTS } from "../catalog/facts.ts";
import { LIMITS } from "../catalog/limits.ts";
import {
  DEFAULT_PRIORITY,
  type NamedList,
  type Reservation,
  RULE_SET,
  type Rule,
  type Scheduled,
} from "../model/rule.ts";
import { effectiveWindow } from "../model/schedule.ts";
import { actionSchema } from "./action.ts";
import { conditionOn, conditionSchema } from "./condition.ts";
import {
  anyIdSchema,
  boundedList,
  distinctBy,
  idSchema,
  instantSchema,
  nameSchema,
  positiveSeatsSchema,
  textSchema,
} from "./fields.ts";
import { because } from "./validate.ts";

const scheduleShape = {
  enabled: z.boolean().default(true),
  effectiveFrom: instantSchema.optional(),
  effectiveTo: instantSchema.optional(),
};

const desktopsSchema = z.boolean().optional().describe("Meant for the licence server's options file too");

function refuseEmptyWindow(item: Scheduled, context: z.RefinementCtx): void {
  const { from, to } = effectiveWindow(item);
  if (from >= to) context.addIssue({ code: "custom", path: ["effectiveTo"], ...because((words) => words.emptyWindow) });
}

export const ruleSchema = z
  .strictObject({
    id: idSchema,
    ruleSet: z.literal(RULE_SET).default(RULE_SET),
    description: textSchema.optional(),
    when: conditionSchema,
    then: boundedList(actionSchema, { max: LIMITS.actions }).refine(
      (actions) => actions.length > 0,
      because((words) => words.noAction),
    ),
    priority: z.int().min(0).default(DEFAULT_PRIORITY),
    ...scheduleShape,
    desktops: desktopsSchema,
  })
  .superRefine(refuseEmptyWindow) satisfies z.ZodType<Rule>;

export const reservationSchema = z
  .strictObject({
    id: idSchema,
    description: textSchema.optional(),
    vendor: nameSchema,
    feature: nameSchema,
    seats: positiveSeatsSchema,
    when: conditionOn(RESERVATION_FACTS),
    during: conditionOn(TIME_FACTS).optional(),
    ...scheduleShape,
    desktops: desktopsSchema,
  })
  .superRefine(refuseEmptyWindow) satisfies z.ZodType<Reservation>;

export const listSchema = z.strictObject({
  id: idSchema,
  description: textSchema.optional(),
  values: boundedList(textSchema, { max: LIMITS.listValues }),
}) satisfies z.ZodType<NamedList>;

export const distinctIds = distinctBy<{ id: string }>("id", ({ id }) => id);

const listedRuleSchema = ruleSchema
  .safeExtend({ id: anyIdSchema })
  .refine((rule) => !rule.id.startsWith(BUILT_IN_PREFIX) || isUnchangedBuiltIn(rule), {
    path: ["id"],
    ...because((words) => words.builtInId),
  });

/** A list read from the API has the built-in rules in it. They never change an outcome, so it is taken without them. */
export const rulesSchema = boundedList(listedRuleSchema, { max: LIMITS.rules })
  .superRefine(distinctIds)
  .overwrite((rules) => rules.filter((rule) => !isBuiltIn(rule.id)));

export const reservationsSchema = boundedList(reservationSchema, { max: LIMITS.reservations }).superRefine(distinctIds);

export const listsSchema = boundedList(listSchema, { max: LIMITS.lists }).superRefine(distinctIds);

/** Before defaults are filled in. */
export type RuleInput = z.input<typeof ruleSchema>;
export type ReservationInput = z.input<typeof reservationSchema>;
