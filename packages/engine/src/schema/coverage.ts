import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { boundedList, nameSchema, seatCountSchema } from "./fields.ts";
import { offsetSchema } from "./request.ts";

const poolName = { vendor: nameSchema, feature: nameSchema };

const watchedPoolSchema = z.strictObject({
  ...poolName,
  periods: z.array(z.tuple([offsetSchema, offsetSchema])).describe("From and to, in ms from the start, in order"),
  fullMs: offsetSchema.optional().describe("How long polls saw every seat in use"),
});

/** How much of the use of seats a history shows. */
export const coverageSchema = z.strictObject({
  hasAllUse: z.boolean().describe("It holds the desktops too, as logs, status reports and live traffic do"),
  onlyIn: boundedList(z.strictObject(poolName), { max: LIMITS.pools })
    .optional()
    .describe("Where it holds them only for these pools, as of jobs beside the logs of some servers"),
  watched: boundedList(watchedPoolSchema, { max: LIMITS.pools })
    .default([])
    .describe("The pools whose outside requests come from polls, which see no refusal. Other times are gaps"),
  unwatched: boundedList(z.strictObject({ ...poolName, outsideSeats: seatCountSchema }), { max: LIMITS.pools })
    .default([])
    .describe("The pools whose desktops are missing, each with the most seats that were seen in use outside"),
  estimated: boundedList(z.strictObject({ ...poolName, requests: z.int().min(0) }), { max: LIMITS.pools })
    .optional()
    .describe("For each pool, how many requests were given an estimated duration"),
});

export type Coverage = z.output<typeof coverageSchema>;
