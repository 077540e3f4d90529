import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { targetSchema } from "./address.ts";
import { boundedList, idSchema, instantSchema, textSchema, timeZoneSchema } from "./fields.ts";
import { poolsSchema } from "./pool.ts";
import { timedRequestSchema } from "./request.ts";
import { distinctIds } from "./rule.ts";
import { spentSchema } from "./spent.ts";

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
  spent: spentSchema.optional(),
  requests: boundedList(timedRequestSchema, { min: 1, max: LIMITS.requestsInCheck }).describe(
    "The last one is judged; the others come before it",
  ),
});

export type Check = z.output<typeof checkSchema>;
export type CheckInput = z.input<typeof checkSchema>;
export type Expectation = Check["expect"];

export const checksSchema = boundedList(checkSchema, { max: LIMITS.checks }).superRefine(distinctIds);
