import { z } from "zod";
import type { VersionedEdit } from "../policy/edits.ts";

export const ACTIVE_STATES = ["open", "approved", "scheduled"] as const;
export const STATES = [...ACTIVE_STATES, "applied", "closed"] as const;

const deedSchema = z.object({ by: z.string(), at: z.iso.datetime() });
const commentSchema = deedSchema.extend({ text: z.string() });

const refusalSchema = z.object({ code: z.string(), detail: z.string() });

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
  scheduled: deedSchema
    .extend({ obstacle: refusalSchema.optional().describe("What will stop it then, as things stand") })
    .optional()
    .describe("`at` is when it will be applied"),
  applied: deedSchema.extend({ revision: z.int().optional().describe("None if it changed nothing") }).optional(),
  closed: deedSchema.optional(),
  failure: refusalSchema
    .extend({ at: z.iso.datetime() })
    .optional()
    .describe("Why it was not applied when its time came"),
  conflicted: z.boolean().describe("A document that it edits has changed since"),
});

export const proposalDetailSchema = proposalSchema.extend({
  edits: z.array(z.unknown()) as z.ZodType<VersionedEdit[]>,
  comments: z.array(commentSchema),
  mayApprove: z.boolean().describe("Whether the caller may"),
  isApprovedForCaller: z.boolean().describe("Whether its approvals let the caller choose when it is applied"),
});

export type Proposal = z.infer<typeof proposalSchema>;
export type ProposalDetail = z.infer<typeof proposalDetailSchema>;
export type ProposalState = Proposal["state"];
export type Comment = z.infer<typeof commentSchema>;
export type Refusal = z.infer<typeof refusalSchema>;
