import { boundedList, type Edit, editsSchema, instantSchema, nameSchema, translated } from "@usher/engine";
import {
  maxRetriesSchema,
  type Outage,
  outageSchema,
  type Recipe,
  type Report,
  recipeSchema,
  type WorkloadProfile,
} from "@usher/simulator";
import { z } from "zod";
import { messages } from "./messages.ts";

const titleSchema = z.string().trim().max(200).pipe(nameSchema);

export const generateSchema = z.strictObject({ name: titleSchema, recipe: recipeSchema });

export const recordSchema = z
  .strictObject({ name: titleSchema, from: instantSchema, to: instantSchema })
  .refine(({ from, to }) => !(Date.parse(from) >= Date.parse(to)), {
    path: ["to"],
    ...translated((locale) => messages[locale].periodBackwards),
  });

/** What to replay, and the edits to compare the saved policy with. */
export interface RunSettings {
  workloadId: string;
  outages: Outage[];
  maxRetries: number;
  waiting: boolean;
  edits?: Edit[];
}

export const runSettingsSchema = z.strictObject({
  workloadId: nameSchema,
  outages: boundedList(outageSchema, { max: 1000 }).default([]),
  maxRetries: maxRetriesSchema,
  waiting: z.boolean().default(true).describe("Whether a job that finds no seat waits"),
  edits: editsSchema.optional(),
}) satisfies z.ZodType<RunSettings>;

export const savedScenarioSchema = z.strictObject({ name: titleSchema, settings: runSettingsSchema });

export const compareSchema = z.strictObject({
  edits: editsSchema,
  workloadId: nameSchema.optional().describe("The last four weeks of live traffic if left out"),
});

export interface WorkloadOrigin {
  name: string;
  /** `recent`: a copy of the last weeks of live traffic that Usher took for a comparison. */
  source: "generated" | "import" | "recorded" | "recent" | "sample";
  createdBy: string;
  recipe?: Recipe;
}

export interface WorkloadInfo extends WorkloadOrigin, WorkloadProfile {
  id: string;
  createdAt: string;
}

export interface SavedScenario extends z.output<typeof savedScenarioSchema> {
  id: string;
  createdBy: string;
  createdAt: string;
}

/** With the workload and the inventory, this settles a run's results. */
export interface RunPlan {
  settings: RunSettings;
  revision: number;
  timeZone: string;
  overtakeMs: number;
}

/** `interrupted`: the instance that had it stopped. */
export type RunState = "queued" | "running" | "done" | "cancelled" | "interrupted" | "failed";

export interface Run extends RunPlan {
  id: string;
  state: RunState;
  /** From 0 to 1. */
  progress: number;
  /** Where it failed for lack of memory: what to set. */
  detail?: string;
  /** Once it is done. */
  report?: Report;
}
