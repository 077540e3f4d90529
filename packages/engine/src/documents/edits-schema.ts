import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { checkSchema } from "../schema/check.ts";
import { boundedList, distinctBy } from "../schema/fields.ts";
import { poolSchema } from "../schema/pool.ts";
import { listSchema, reservationSchema, ruleSchema } from "../schema/rule.ts";
import { because } from "../schema/validate.ts";
import { DOCUMENT_KINDS, type DocumentKind, documentId, type Edit } from "./policy-set.ts";

export const DOCUMENT_SCHEMAS = {
  rule: ruleSchema,
  reservation: reservationSchema,
  list: listSchema,
  pool: poolSchema,
  check: checkSchema,
} satisfies Record<DocumentKind, z.ZodType>;

/** Before defaults are filled in. */
export type EditInput = {
  [Kind in DocumentKind]: { kind: Kind; id: string; value: z.input<(typeof DOCUMENT_SCHEMAS)[Kind]> | null };
}[DocumentKind];

/** The longest is a pool's: two names and a colon. */
const editedIdSchema = z
  .string()
  .min(1)
  .max(2 * LIMITS.textLength + 1);
/** Enough to replace every document by another. */
const MOST_EDITS = 2 * DOCUMENT_KINDS.reduce((sum, kind) => sum + LIMITS[`${kind}s`], 0);

const options = DOCUMENT_KINDS.map((kind) =>
  z.strictObject({ kind: z.literal(kind), id: editedIdSchema, value: DOCUMENT_SCHEMAS[kind].nullable() }),
);

export const editSchema = z
  .discriminatedUnion("kind", options as [(typeof options)[number]])
  .superRefine(({ id, value }, context) => {
    if (value === null || documentId(value) === id) return;
    context.addIssue({ code: "custom", path: ["id"], ...because((words) => words.idMismatch(documentId(value))) });
  })
  .meta({ id: "Edit" }) as unknown as z.ZodType<Edit, EditInput>;

export const editsSchema = boundedList(editSchema, { max: MOST_EDITS }).superRefine(
  distinctBy<Edit>("id", ({ kind, id }) => `${kind} ${id}`),
);
