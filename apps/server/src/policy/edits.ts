import {
  boundedList,
  DOCUMENT_KINDS,
  type DocumentKind,
  distinctBy,
  type Edit,
  type EditInput,
  editSchema,
  LIMITS,
  type PolicyDocument,
} from "@usher/engine";
import { z } from "zod";

export interface DocumentName {
  kind: DocumentKind;
  id: string;
}

interface Provenance {
  /** A revision at which the author saw the document; null if they saw none. Left out, the edit overwrites. */
  version?: number | null;
  /** The id that this document had, which another edit of the list deletes. */
  renamedFrom?: string;
}

export type VersionedEdit = Edit & Provenance;

/** A document that was saved or deleted after the version that an edit was made from. */
export interface Conflict extends DocumentName {
  /** Under `renamedTo`, if there is one. */
  current: PolicyDocument | null;
  version: number;
  by?: string;
  at?: string;
  renamedTo?: string;
}

export const revisionNumberSchema = z
  .int()
  .min(0)
  .max(2 ** 30);
export const documentNameSchema = z.strictObject({ kind: z.enum(DOCUMENT_KINDS), id: z.string() });

export const conflictSchema = documentNameSchema.extend({
  current: z.unknown().describe("The saved document, under `renamedTo` if there is one; null if it was deleted"),
  version: z.int(),
  by: z.string().optional(),
  at: z.iso.datetime().optional(),
  renamedTo: z.string().optional(),
}) as unknown as z.ZodType<Conflict>;

const provenance = {
  version: revisionNumberSchema
    .nullable()
    .optional()
    .describe("A revision at which the author saw the document; null for a new one"),
  renamedFrom: z.string().optional().describe("Its former id, which another edit deletes"),
};

const union = editSchema as unknown as z.ZodDiscriminatedUnion<z.ZodObject[]>;
const versionedEditSchema = union.clone({
  ...union.def,
  options: union.options.map((option) => option.extend(provenance)),
}) as unknown as z.ZodType<VersionedEdit, EditInput & Provenance>;

export function documentKey({ kind, id }: { kind: string; id: string }): string {
  return `${kind} ${id}`;
}

/** Enough to replace every document by another. */
export const MOST_EDITS = 2 * DOCUMENT_KINDS.reduce((sum, kind) => sum + LIMITS[`${kind}s`], 0);

export const versionedEditsSchema = boundedList(versionedEditSchema, { max: MOST_EDITS }).superRefine(
  distinctBy<VersionedEdit>("id", documentKey),
);

/** Gives the edits that name no version this one. */
export function madeFrom(edits: readonly VersionedEdit[], version: number | undefined): VersionedEdit[] {
  return edits.map((edit) => (edit.version === undefined ? { ...edit, version } : edit));
}
