import { z } from "zod";

const overrideSchema = z.object({
  reason: z.string(),
  brokenChecks: z.array(z.string()),
  deniesEverything: z.array(z.string()),
});

export const revisionSchema = z.object({
  revision: z.int(),
  at: z.iso.datetime(),
  actor: z.string(),
  action: z.enum(["edit", "apply", "restore", "addSamples", "removeSamples"]),
  changeCount: z.int(),
  restoredFrom: z.int().optional(),
  override: overrideSchema.optional(),
});

/** Why a change was allowed that would otherwise have been refused, and what it would have been refused for. */
export type Override = z.infer<typeof overrideSchema>;
export type Revision = z.infer<typeof revisionSchema>;
