import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { parseAddress } from "../match/network.ts";
import type { SeatRequest } from "../model/request.ts";
import { nameSchema, positiveSeatsSchema, textSchema } from "./fields.ts";
import { because } from "./validate.ts";

export const seatRequestSchema = z.strictObject({
  vendor: nameSchema,
  feature: nameSchema,
  user: nameSchema,
  clientHost: nameSchema,
  clientAddress: textSchema
    .refine(
      (text) => parseAddress(text) !== undefined,
      because((words) => words.address),
    )
    .optional(),
  seats: positiveSeatsSchema.default(1),
  groups: z.array(textSchema).max(LIMITS.listValues).default([]),
  queue: textSchema.default(""),
  project: textSchema.default(""),
}) satisfies z.ZodType<SeatRequest>;

export type SeatRequestInput = z.input<typeof seatRequestSchema>;
