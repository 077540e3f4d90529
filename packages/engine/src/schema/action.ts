import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { LIMIT_SCOPES } from "../model/rule.ts";
import { targetOrCandidateSchema, targetSchema } from "./address.ts";
import { boundedList, positiveSeatsSchema, seatCountSchema, textSchema } from "./fields.ts";
import { because } from "./validate.ts";

const SERVER_LIST = { min: 1, max: LIMITS.listValues };
/** Timers overflow a little past 24 days. */
const MAX_HOLD_SECONDS = 2_000_000;

const cascadeStepSchema = z.union([
  targetSchema,
  z
    .strictObject({
      target: targetSchema,
      maxUsagePct: z.number().gt(0).max(100).optional(),
      maxSeats: positiveSeatsSchema.optional(),
    })
    .refine(
      (step) => (step.maxUsagePct === undefined) !== (step.maxSeats === undefined),
      because((words) => words.oneThreshold),
    ),
]);

const weightsSchema = boundedList(
  z.strictObject({ target: targetSchema, weight: z.number().min(0) }),
  SERVER_LIST,
).refine(
  (servers) => servers.length === 0 || servers.some(({ weight }) => weight > 0),
  because((words) => words.noWeight),
);

const limitSchema = z
  .strictObject({
    seats: seatCountSchema.optional(),
    pct: z.number().gt(0).max(100).optional(),
    per: z.enum(LIMIT_SCOPES).optional(),
    borrow: z.boolean().optional(),
  })
  .superRefine(({ seats, pct, borrow }, context) => {
    if (seats === 0 && !borrow)
      context.addIssue({ code: "custom", path: ["seats"], ...because((words) => words.noSeats) });
    if ((seats === undefined) !== (pct === undefined)) return;
    const path = [seats === undefined ? "seats" : "pct"];
    context.addIssue({ code: "custom", path, ...because((words) => words.seatsOrPct) });
  });

const reasonSchema = z.strictObject({ reason: textSchema.optional() }).default({});

export const actionSchema = z
  .discriminatedUnion("kind", [
    z.strictObject({
      kind: z.literal("Cascade"),
      params: z.strictObject({ servers: boundedList(cascadeStepSchema, SERVER_LIST) }),
    }),
    z.strictObject({ kind: z.literal("RoundRobin"), params: z.strictObject({}).default({}) }),
    z.strictObject({ kind: z.literal("WeightedRoundRobin"), params: z.strictObject({ servers: weightsSchema }) }),
    z.strictObject({ kind: z.literal("Prefer"), params: z.strictObject({ target: targetOrCandidateSchema }) }),
    z.strictObject({ kind: z.literal("SendTo"), params: z.strictObject({ target: targetSchema }) }),
    z.strictObject({ kind: z.literal("KeepOff"), params: z.strictObject({ target: targetOrCandidateSchema }) }),
    z.strictObject({ kind: z.literal("Deny"), params: reasonSchema }),
    z.strictObject({
      kind: z.literal("Throttle"),
      params: z
        .strictObject({
          maxPerSecond: z.int().min(1).optional(),
          maxHoldSeconds: z.number().min(0).max(MAX_HOLD_SECONDS).optional(),
        })
        .default({}),
    }),
    z.strictObject({ kind: z.literal("Wait"), params: reasonSchema }),
    z.strictObject({ kind: z.literal("Limit"), params: limitSchema }),
  ])
  .meta({ id: "Action" });
