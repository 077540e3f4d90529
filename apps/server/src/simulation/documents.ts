import { boundedList, instantSchema, nameSchema, translated } from "@usher/engine";
import {
  draftSchema,
  maxRetriesSchema,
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

/** What to replay, and what to compare the saved rules with. */
export const runSettingsSchema = z.strictObject({
  workloadId: nameSchema,
  outages: boundedList(outageSchema, { max: 1000 }).default([]),
  maxRetries: maxRetriesSchema,
  draft: draftSchema.optional(),
});

export const savedScenarioSchema = z.strictObject({ name: titleSchema, settings: runSettingsSchema });

export type RunSettings = z.output<typeof runSettingsSchema>;

export interface WorkloadOrigin {
  name: string;
  source: "generated" | "import" | "recorded" | "sample";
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
}

/** `interrupted`: the instance that had it stopped. */
export type RunState = "queued" | "running" | "done" | "cancelled" | "interrupted" | "failed";

export interface Run extends RunPlan {
  id: string;
  state: RunState;
  /** From 0 to 1. */
  progress: number;
  /** Once it is done. */
  report?: Report;
}
