import { boundedList, nameSchema } from "@usher/engine";
import { z } from "zod";
import { MAX_TEXT_LENGTH } from "./parse.ts";
import { CATEGORIES, DEFAULT_RETRY_DELAY_MS, DEFAULT_WAIT_MS, LARGEST_VALUE, MAX_DAEMONS } from "./policy.ts";

const MAX_REQUESTS = 1_000_000;
const MAX_RETRIES = 10_000;
/** Requests times tries: it bounds the work of one simulation. */
export const MAX_TRIES = 100_000_000;
/** A century, so that sums of times stay exact. */
const MAX_MS = 3_200_000_000_000;

const value = z.int().min(1).max(LARGEST_VALUE);
const daemons = z.int().min(1).max(MAX_DAEMONS).default(1);
const admins = boundedList(nameSchema, { max: 1000 }).default([]);
const span = z.int().min(0).max(LARGEST_VALUE);

export const limitsSchema = z.strictObject({ max: value, nominal: value, throttle: value });
const statedLimits = limitsSchema.partial().optional();

export const policyTextSchema = z.strictObject({ text: z.string().max(MAX_TEXT_LENGTH) });

export const tokenScenarioSchema = policyTextSchema.extend({
  daemons,
  admins,
  retries: z.int().min(0).max(MAX_RETRIES).default(0),
  retryDelayMs: span.default(DEFAULT_RETRY_DELAY_MS),
  waitMs: span.default(DEFAULT_WAIT_MS),
  requests: boundedList(
    z.strictObject({
      atMs: z.int().min(0).max(MAX_MS).default(0),
      user: nameSchema,
      category: z.enum(CATEGORIES),
      durationMs: z.int().min(0).max(MAX_MS),
    }),
    { max: MAX_REQUESTS },
  ),
});

/** What Usher stores. `enforce` makes it guard its own API with the policy. */
export const limiterSettingsSchema = z.strictObject({
  policy: z.strictObject({ QUERY: statedLimits, SUBMISSION: statedLimits, OTHER: statedLimits }).default({}),
  maxConcurrentQuery: value.optional(),
  daemons,
  admins,
  waitMs: value.default(DEFAULT_WAIT_MS),
  enforce: z.boolean().default(false),
});
export type LimiterSettings = z.output<typeof limiterSettingsSchema>;
