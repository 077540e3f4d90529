import { LIMITS, nameSchema, offsetSchema, targetSchema } from "@usher/engine";
import * as z from "zod";

const percentileSchema = z.number().gt(0).max(100);

export const DEFAULT_TARGET: WaitTarget = { percentile: 95, waitMs: 15 * 60_000, desktopPercentile: 99 };

export const waitTargetSchema = z
  .strictObject({
    percentile: percentileSchema,
    waitMs: offsetSchema,
    desktopPercentile: percentileSchema
      .default(99)
      .describe("This share of the pool's outside requests finds a seat at once"),
  })
  .describe("That percentile of the pool's jobs waits no longer than waitMs");

export const demandSchema = z.number().min(0.1).max(10).default(1).describe("A what-if: this many times the requests");

export const seatQuestionSchema = z.strictObject({
  vendor: nameSchema,
  feature: nameSchema,
  server: targetSchema.optional().describe("Whose total is varied. The pool's first if left out"),
  target: waitTargetSchema,
  pricePerSeatYear: z
    .number()
    .gt(0)
    .max(LIMITS.yearlyPrice)
    .optional()
    .describe("In place of the server's own, for the saving and the cheapest mix. A metered server has none"),
  points: z.int().min(2).max(50).optional().describe("Also try about this many totals, evenly spread, for a chart"),
});

export type WaitTarget = z.output<typeof waitTargetSchema>;
export type SeatQuestion = z.output<typeof seatQuestionSchema>;
