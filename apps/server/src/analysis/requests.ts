import {
  editsSchema,
  instantSchema,
  listsSchema,
  poolsSchema,
  reservationsSchema,
  rulesSchema,
  textSchema,
  timeZoneSchema,
} from "@usher/engine";
import { z } from "zod";

export const setRequestSchema = z.strictObject({
  rules: rulesSchema.optional().describe("The stored ones by default"),
  reservations: reservationsSchema.optional().describe("The stored ones by default, or none where `rules` is given"),
  lists: listsSchema.optional().describe("The stored ones by default"),
  pools: poolsSchema.optional().describe("The stored ones by default"),
  edits: editsSchema.optional().describe("Laid over the rest"),
  start: instantSchema.optional().describe("Findings speak of the time from then on; now by default"),
  timeZone: timeZoneSchema.optional(),
});

export const focusedEditsSchema = z.strictObject({
  edits: editsSchema,
  focus: z.strictObject({ subject: z.enum(["rule", "reservation"]), id: textSchema }),
});
