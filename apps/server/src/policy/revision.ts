import { z } from "zod";

const overrideSchema = z.object({
  reason: z.string(),
  brokenChecks: z.array(z.string()),
  deniesEverything: z.array(z.string()),
  unapproved: z.literal(true).optional().describe("It was saved without the approval that the server requires"),
});

export const revisionSchema = z.object({
  revision: z.int(),
  at: z.iso.datetime(),
  actor: z.string(),
  action: z.enum(["edit", "apply", "import", "restore", "proposal", "addSamples", "removeSamples"]),
  changeCount: z.int(),
  restoredFrom: z.int().optional(),
  proposal: z
    .object({ id: z.string(), title: z.string(), authors: z.array(z.string()).optional() })
    .optional()
    .describe("`actor` is then who applied it"),
  approvedBy: z.array(z.string()).optional(),
  override: overrideSchema.optional(),
});

/** Why a change was allowed that would otherwise have been refused, and what it would have been refused for. */
export type Override = z.infer<typeof overrideSchema>;
export type Revision = z.infer<typeof revisionSchema>;

/** A write's `Idempotency-Key`, and a digest of the request that carried it. */
export interface Receipt {
  key: string;
  requestDigest: string;
}
