import {
  boundedList,
  distinctBy,
  idSchema,
  instantSchema,
  poolsSchema,
  targetSchema,
  textSchema,
  timeZoneSchema,
} from "@usher/engine";
import { timedRequestSchema } from "@usher/simulator";
import { z } from "zod";

/** Every write runs every check, so both are bounded. */
export const CHECK_LIMITS = { checks: 1000, requests: 1000 } as const;

const expectationSchema = z.discriminatedUnion("outcome", [
  z.strictObject({
    outcome: z.literal("Admitted"),
    server: targetSchema.optional().describe("Any server will do if this is left out"),
  }),
  z.strictObject({ outcome: z.enum(["PolicyDenied", "NoCapacity", "ThrottleDeferred", "UnknownPool"]) }),
]);

export const checkSchema = z.strictObject({
  id: idSchema,
  description: textSchema.optional(),
  expect: expectationSchema,
  start: instantSchema,
  timeZone: timeZoneSchema.optional().describe("The server's, if left out"),
  pools: poolsSchema,
  requests: boundedList(timedRequestSchema, { min: 1, max: CHECK_LIMITS.requests }).describe(
    "The last one is judged; the others come before it",
  ),
});

export type Check = z.output<typeof checkSchema>;
export type CheckInput = z.input<typeof checkSchema>;
export type Expectation = Check["expect"];

export const checksSchema = boundedList(checkSchema, { max: CHECK_LIMITS.checks }).superRefine(
  distinctBy<Check>("id", ({ id }) => id),
);
