import { type Locale, listSchema, type NamedList, type Validated, validate } from "@usher/engine";
import * as z from "zod";
import type { Seen } from "../draft/edits.ts";
import { splitLines } from "./pasted-cells.ts";

/** A list as it is typed, with the saved one that it began from. */
export const listDraftSchema = z.object({
  id: z.string(),
  description: z.string(),
  text: z.string(),
  seen: z.object({ document: listSchema, version: z.number() }).optional(),
});

export type ListDraft = z.infer<typeof listDraftSchema>;

export function draftFrom(list: NamedList | undefined, seen: Seen<NamedList> | undefined): ListDraft {
  return { id: list?.id ?? "", description: list?.description ?? "", text: list?.values.join("\n") ?? "", seen };
}

export function readDraft({ id, description, text, seen }: ListDraft, locale: Locale): Validated<NamedList> {
  // A saved value may have spaces round it, which a change to the description must not trim.
  const saved = seen?.document.values;
  const values = saved?.join("\n") === text ? saved : [...new Set(splitLines(text))];
  return validate(listSchema, { id: id.trim(), ...(description && { description }), values }, locale);
}
