import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { parseAddress } from "../match/network.ts";
import type { SeatRequest } from "../model/request.ts";
import { boundedList, nameSchema, positiveSeatsSchema, textSchema } from "./fields.ts";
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

export const offsetSchema = z.number().min(0).max(LIMITS.spanMs);
const durationSchema = z.number().min(1).max(LIMITS.spanMs);

/** What a scheduler says of a job, for its place in the queue. */
export const queueingShape = {
  priority: z.int().optional().describe("The scheduler's priority: larger goes first. 0 if left out"),
  timeLimitMs: durationSchema.optional().describe("The scheduler's run limit"),
};

/** A request of a scenario, a history or a check. Times are from the scenario's start. */
export const timedRequestSchema = seatRequestSchema.extend({
  atMs: offsetSchema.default(0),
  queueMs: offsetSchema.default(0),
  /** Left out, the job never ends. */
  durationMs: durationSchema.optional(),
  job: textSchema.optional().describe("Requests with the same text here are one job"),
  ...queueingShape,
  giveUpMs: offsetSchema.optional().describe("It leaves the queue this long after atMs"),
  recordedWaitMs: offsetSchema.optional().describe("The wait that the history recorded; changes no result"),
  amendments: boundedList(z.strictObject({ afterMs: offsetSchema, ...queueingShape }), { max: LIMITS.listValues })
    .optional()
    .describe("While it waits, the job is given this priority and time limit so long after atMs"),
  outside: z.boolean().optional().describe("A checkout that never asked Usher, such as a desktop's"),
  server: nameSchema.optional().describe("For an outside request: the host:port where it was seen"),
});

export type TimedRequest = z.output<typeof timedRequestSchema>;
/** Before defaults are filled in. */
export type TimedRequestInput = z.input<typeof timedRequestSchema>;
