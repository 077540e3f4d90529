import { z } from "zod";
import type { VersionedEdit } from "../policy/edits.ts";

export const ACTIVE_STATES = ["open", "approved", "scheduled"] as const;
export const STATES = [...ACTIVE_STATES, "applied", "closed"] as const;

const deedSchema = z.object({ by: z.string(), at: z.iso.datetime() });
const commentSchema = deedSchema.extend({ text: z.string() });

export const proposalSchema = z.object({
  id: z.string(),
  version: z.int().describe("Counts rewrites. In quotes it is the ETag"),
  title: z.string(),
  description: z.string(),
  state: z.enum(STATES),
  author: z.string(),
  editors: z.array(z.string()).describe("Who else has rewritten it"),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  editCount: z.int(),
  commentCount: z.int(),
  approvals: z.array(deedSchema),
  scheduled: deedSchema.optional().describe("`at` is when it will be applied"),
  applied: deedSchema.extend({ revision: z.int() }).optional(),
  closed: deedSchema.optional(),
  failure: z
    .object({ at: z.iso.datetime(), code: z.string(), detail: z.string() })
    .optional()
    .describe("Why it was not applied when its time came"),
  conflicted: z.boolean().describe("A document that it edits has changed since"),
});

export const proposalDetailSchema = proposalSchema.extend({
  edits: z.array(z.unknown()) as z.ZodType<VersionedEdit[]>,
  comments: z.array(commentSchema),
  mayApprove: z.boolean().describe("Whether the caller may"),
});

export type Proposal = z.infer<typeof proposalSchema>;
export type ProposalDetail = z.infer<typeof proposalDetailSchema>;
export type ProposalState = Proposal["state"];
export type Comment = z.infer<typeof commentSchema>;
