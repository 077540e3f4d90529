import { boundedList, DAY_MS, instantSchema, LIMITS, nameSchema } from "@usher/engine";
import * as z from "zod";
import { SIMULATION_LIMITS } from "./limits.ts";

export const SHAPES = ["working-day", "steady", "burst"] as const;

const YEAR_MS = 366 * DAY_MS;
const max = LIMITS.listValues;
const names = boundedList(nameSchema, { max });
const someNames = boundedList(nameSchema, { min: 1, max });
const poolShare = z.strictObject({
  vendor: nameSchema,
  feature: nameSchema,
  weight: z.number().positive().max(1e6).default(1),
});

/** How to generate a workload. */
export const recipeSchema = z.strictObject({
  shape: z.enum(SHAPES),
  seed: z.int32().min(0).default(1),
  count: z.int().min(1).max(SIMULATION_LIMITS.requests),
  start: instantSchema,
  spanMs: z.number().min(1).max(YEAR_MS),
  /** For the shape `burst`: how many, evenly spaced, each within one second. */
  bursts: z.int().min(1).max(10_000).default(1),
  medianDurationMs: z.number().min(1).max(YEAR_MS),
  /** Most jobs take one seat, and a few up to this many. */
  maxSeats: z.int().min(1).max(10_000).default(1),
  /** Each job gets a time limit of up to three times its length, as people ask for more than they need. */
  timeLimits: z.boolean().default(false),
  /** How often a job takes the next request as its second licence, where that is for another pool. */
  secondLicencePct: z.number().min(0).max(100).default(0),
  pools: boundedList(poolShare, { min: 1, max }),
  users: someNames,
  clientHosts: someNames,
  groups: names.default([]),
  queues: names.default([]),
  projects: names.default([]),
});

export type Recipe = z.output<typeof recipeSchema>;
export type RecipeInput = z.input<typeof recipeSchema>;
