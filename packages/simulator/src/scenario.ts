import {
  boundedList,
  coverageSchema,
  editsSchema,
  FACT_NAMES,
  instantSchema,
  listsSchema,
  nameSchema,
  offsetSchema,
  poolsSchema,
  reservationsSchema,
  rulesSchema,
  spentSchema,
  type TimedRequestInput,
  timedRequestSchema,
  timeZoneSchema,
} from "@usher/engine";
import * as z from "zod";
import { SIMULATION_LIMITS } from "./limits.ts";

export const maxRetriesSchema = z.int().min(0).max(SIMULATION_LIMITS.maxRetries).default(3);

const eventSchema = z.strictObject({ atMs: offsetSchema.default(0), server: nameSchema, healthy: z.boolean() });

const ignored = z.unknown().optional().describe("Ignored, so that an imported history can be posted as it is");
const indexesSchema = boundedList(z.int().min(0), { max: SIMULATION_LIMITS.requests });

export const scenarioSchema = z.strictObject({
  rules: rulesSchema.optional(),
  reservations: reservationsSchema.optional(),
  lists: listsSchema.optional(),
  edits: editsSchema.optional().describe("Laid over the rules, reservations, lists and pools"),
  waiting: z.boolean().optional().describe("Whether a job that finds no seat waits. False if left out"),
  overtakeMs: offsetSchema
    .optional()
    .describe("How long a waiting job may be overtaken. The server's setting if left out"),
  pools: poolsSchema.optional(),
  spent: spentSchema.optional(),
  start: instantSchema.optional(),
  timeZone: timeZoneSchema.optional(),
  maxRetries: maxRetriesSchema,
  requests: boundedList(timedRequestSchema, { max: SIMULATION_LIMITS.requests }),
  events: boundedList(eventSchema, { max: SIMULATION_LIMITS.events }).default([]),
  explain: z.union([z.boolean(), indexesSchema]).optional().describe("All requests, or those with these indexes"),
  startEmpty: z.boolean().optional().describe("Take the stored pools as empty and healthy, as a replay needs"),
  heldNow: z
    .boolean()
    .optional()
    .describe(
      "Take the seats in use to be those of today's jobs and desktops, which limits then count. True if left out, unless there are `pools` or `startEmpty`",
    ),
  warnings: ignored,
  source: ignored,
  estimatedDurations: z.int().min(0).optional().describe("From an imported history; changes no result"),
  coverage: coverageSchema.optional().describe("From an imported history; changes no result, but bears on advice"),
  missingFacts: z.array(z.enum(FACT_NAMES)).optional().describe("From an imported history; changes no result"),
});

export type Scenario = z.output<typeof scenarioSchema>;
export type ScenarioInput = z.input<typeof scenarioSchema>;
export type ServerEvent = z.output<typeof eventSchema>;
/** Before defaults are filled in. */
export type SimulatedRequest = TimedRequestInput;
