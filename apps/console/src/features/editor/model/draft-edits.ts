import { listsUsedBy, type NamedList } from "@usher/engine";
import { type DraftEdit, draftEdits } from "../../draft/edits.ts";
import { isSame } from "../../draft/merge.ts";
import { type RuleDraft, type Saveable, toContent, toDocument } from "./rule-draft.ts";

export function newLists({ alongside }: Pick<RuleDraft, "alongside">): NamedList[] {
  return alongside.flatMap((edit) => (edit.kind === "list" && edit.version === null && edit.value) || []);
}

/** Adds the edits, each in place of any earlier one of its document. */
export function withAlongside(draft: RuleDraft, edits: readonly DraftEdit[]): RuleDraft {
  const byDocument = new Map([...draft.alongside, ...edits].map((edit) => [`${edit.kind} ${edit.id}`, edit]));
  return { ...draft, alongside: [...byDocument.values()] };
}

/** The draft as a list of edits, its own document's first. A new list that it no longer uses is left out. */
export function toEdits({ kind, seen, alongside }: RuleDraft, document: Saveable): DraftEdit[] {
  const own = draftEdits(kind, seen, document).map((edit) =>
    seen?.isVersionOnly ? { ...edit, base: undefined } : edit,
  );
  const used = listsUsedBy(document);
  return [
    ...own,
    ...alongside.filter((edit) => edit.kind !== "list" || edit.version !== null || used.includes(edit.id)),
  ];
}

/** The reverse of `toEdits`, for edits that a conflict has changed. */
export function withEdits(draft: RuleDraft, edits: readonly DraftEdit[]): RuleDraft {
  const ownCount = edits[1]?.renamedFrom === undefined ? 1 : 2;
  const { base, version } = edits[0] as DraftEdit;
  return {
    ...toContent(draft.kind, (edits[ownCount - 1]?.value as Saveable | null) ?? {}),
    seen: base && version ? { document: base as Saveable, version } : undefined,
    alongside: edits.slice(ownCount).filter((edit) => !isSame(edit.base, edit.value)),
  };
}

/** Whether it holds anything that is neither saved nor part of `start`, which is what the page opened with. */
export function hasChanges(draft: RuleDraft, start: RuleDraft): boolean {
  if (draft.unappliedJson !== undefined) return true;
  const document = toDocument(draft);
  if (toEdits(draft, document).some((edit) => draft.alongside.includes(edit) && !start.alongside.includes(edit)))
    return true;
  return !isSame(document, draft.seen?.document) && !isSame(document, toDocument(start));
}
