import { nameSchema, offsetSchema, targetSchema } from "@usher/engine";
import * as z from "zod";

export const waitTargetSchema = z
  .strictObject({ percentile: z.number().gt(0).max(100), waitMs: offsetSchema })
  .describe("That percentile of the pool's requests waits no longer than waitMs");

export const demandSchema = z.number().min(0.1).max(10).default(1).describe("A what-if: this many times the jobs");

export const seatQuestionSchema = z.strictObject({
  vendor: nameSchema,
  feature: nameSchema,
  server: targetSchema.optional().describe("Whose total is varied. The pool's first if left out"),
  target: waitTargetSchema,
  pricePerSeatYear: z.number().gt(0).max(1e12).optional().describe("Adds the saving and the cheapest mix"),
  points: z.int().min(2).max(50).optional().describe("Also try about this many totals, evenly spread, for a chart"),
});

export type WaitTarget = z.output<typeof waitTargetSchema>;
export type SeatQuestion = z.output<typeof seatQuestionSchema>;

export const DEFAULT_TARGET: WaitTarget = { percentile: 95, waitMs: 15 * 60_000 };
