import { because, boundedList, DOCUMENT_SCHEMAS, LIMITS, poolsSchema, textSchema } from "@usher/engine";
import { z } from "zod";
import { revisionNumberSchema, versionedEditsSchema } from "../edits.ts";

const draft = {
  edits: versionedEditsSchema,
  basedOn: revisionNumberSchema.optional().describe("The version of the edits that name none"),
};

// What GET answers, or an import, can be sent back as it is.
const ignored = z.unknown().optional().describe("Ignored");
const BESIDE_POOLS = ["revision", "samples", "warnings", "servers", "uncounted", "checkouts"];
const BESIDE_PROPOSAL = [
  "id",
  "version",
  "state",
  "author",
  "editors",
  "createdAt",
  "updatedAt",
  "editCount",
  "commentCount",
  "approvals",
  "scheduled",
  "failure",
  "conflicted",
  "comments",
  "mayApprove",
  "isApprovedForCaller",
  "warnings",
];
const ignoring = (keys: string[]): object => Object.fromEntries(keys.map((key) => [key, ignored]));

const LONGEST_TITLE = 200;
export const proseSchema = z.string().trim().max(10_000);

/** The bodies that hold documents. They can be large, so a worker reads them, by these names. */
export const BODY_SCHEMAS = {
  ...DOCUMENT_SCHEMAS,
  pools: z.strictObject({
    ...ignoring(BESIDE_POOLS),
    pools: poolsSchema,
  }),
  edits: z.strictObject({
    ...draft,
    action: z.enum(["edit", "apply", "import", "restore"]).default("edit").describe("What history calls it"),
    poolOrder: boundedList(z.string(), { max: LIMITS.pools }).optional().describe("Pools' ids, as a preview gave them"),
    restoredFrom: revisionNumberSchema.optional(),
  }),
  proposal: z.strictObject({
    ...ignoring(BESIDE_PROPOSAL),
    title: textSchema.trim().min(1).max(LONGEST_TITLE),
    description: proseSchema.default(""),
    ...draft,
    edits: versionedEditsSchema.refine(
      (edits) => edits.length > 0,
      because((words) => words.tooFewItems(1)),
    ),
  }),
};

export type BodyName = keyof typeof BODY_SCHEMAS;
export type Body<Name extends BodyName> = z.output<(typeof BODY_SCHEMAS)[Name]>;
