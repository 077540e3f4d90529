import {
  type Edit,
  type Locale,
  listSchema,
  listsUsedBy,
  type NamedList,
  type Validated,
  validate,
} from "@usher/engine";
import * as z from "zod";
import { splitLines } from "../../../ui/paste/pasted-text.ts";
import { withoutEdits } from "../draft/combine-edits.ts";
import { type DraftEdit, draftEdits, type Seen } from "../draft/edits.ts";
import { isSame } from "../draft/merge.ts";
import type { DraftForm } from "../draft/save-draft.ts";
import type { Kept } from "../draft/use-draft.ts";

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

/** None while it is as it was stored, and undefined while it has errors. */
export function listEdits(draft: ListDraft, locale: Locale): DraftEdit[] | undefined {
  const read = readDraft(draft, locale);
  if (!read.ok) return undefined;
  return isSame(read.value, draft.seen?.document) ? [] : draftEdits("list", draft.seen, read.value);
}

/** `initial` is what the page shows until the person types. */
export function listForm(kept: Kept<ListDraft>, initial: ListDraft, locale: Locale, onInvalid?: () => void): DraftForm {
  return {
    state: kept.get,
    edits: () => listEdits(kept.get() ?? initial, locale) ?? void onInvalid?.(),
    rebase(edits) {
      const [{ base, version } = {} as DraftEdit] = edits;
      const list = edits.at(-1)?.value as NamedList | null;
      const seen = base ? { document: base as NamedList, version: version as number } : undefined;
      kept.set(list && !isSame(list, base) ? draftFrom(list, seen) : undefined);
    },
    carryOn(written, version) {
      const [draft, document] = [kept.get(), written.at(-1)?.value as NamedList | null];
      if (draft) kept.set({ ...draft, seen: document ? { document, version } : undefined });
    },
  };
}

export interface ListUser {
  kind: string;
  id: string;
  isProposed?: boolean;
}

/** The rules and reservations that use a list, once a proposal's edits are laid over the saved ones. */
export function usersOf(
  id: string | undefined,
  saved: readonly ListUser[],
  proposed: readonly Edit[] = [],
): ListUser[] {
  const uses = (edit: Edit): boolean =>
    (edit.kind === "rule" || edit.kind === "reservation") && !!edit.value && listsUsedBy(edit.value).includes(id ?? "");
  return [
    ...withoutEdits(saved, proposed),
    ...proposed.filter(uses).map(({ kind, id }) => ({ kind, id, isProposed: true })),
  ];
}
