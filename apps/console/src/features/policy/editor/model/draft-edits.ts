import { listsUsedBy, type NamedList } from "@usher/engine";
import { type DraftEdit, draftEdits } from "../../draft/edits.ts";
import { isSame } from "../../draft/merge.ts";
import { type RuleDraft, type Saveable, toContent, toDocument } from "./rule-draft.ts";

/** The lists that are written in the draft itself. */
export function ownLists({ alongside }: Pick<RuleDraft, "alongside">): NamedList[] {
  return alongside.flatMap((edit) => (edit.kind === "list" && edit.value) || []);
}

/** The draft's own lists, then the other stored ones. */
export function listsInReach(draft: Pick<RuleDraft, "alongside">, stored: readonly NamedList[] = []): NamedList[] {
  const own = ownLists(draft);
  return [...own, ...stored.filter(({ id }) => !own.some((list) => list.id === id))];
}

/** Adds the edits. One of a document that is edited already goes on from that edit, and so keeps its base. */
export function withAlongside(draft: RuleDraft, edits: readonly DraftEdit[]): RuleDraft {
  const byDocument = new Map(draft.alongside.map((edit) => [`${edit.kind} ${edit.id}`, edit]));
  for (const edit of edits) {
    const key = `${edit.kind} ${edit.id}`;
    byDocument.set(key, { ...(byDocument.get(key) ?? edit), value: edit.value } as DraftEdit);
  }
  return { ...draft, alongside: [...byDocument.values()] };
}

/** The draft as a list of edits, its own document's first. A list that it no longer uses is left out. */
export function toEdits({ kind, seen, alongside }: RuleDraft, document: Saveable): DraftEdit[] {
  const used = listsUsedBy(document);
  return [
    ...draftEdits(kind, seen, document),
    ...alongside.filter((edit) => edit.kind !== "list" || used.includes(edit.id)),
  ];
}

/** The edit that holds the draft's own document: the first, or the second of a rename. */
export function ownEdit(edits: readonly DraftEdit[]): DraftEdit {
  return edits[edits[1]?.renamedFrom === undefined ? 0 : 1] as DraftEdit;
}

/** The reverse of `toEdits`, for edits that a conflict has changed. */
export function withEdits(draft: RuleDraft, edits: readonly DraftEdit[]): RuleDraft {
  const own = ownEdit(edits);
  const { base, version } = edits[0] as DraftEdit;
  return {
    ...toContent(draft.kind, (own.value as Saveable | null) ?? {}),
    seen: base ? { document: base as Saveable, version: version as number } : undefined,
    alongside: edits.slice(edits.indexOf(own) + 1).filter((edit) => !isSame(edit.base, edit.value)),
  };
}

/** The draft as though it had begun from `written`, which has been stored as `version`. */
export function carriedOn(draft: RuleDraft, written: readonly DraftEdit[], version: number): RuleDraft {
  const document = ownEdit(written).value as Saveable | null;
  const alongside = draft.alongside.flatMap((edit) => {
    const stored = written.find(({ kind, id }) => kind === edit.kind && id === edit.id);
    if (stored === undefined) return edit;
    return isSame(stored.value, edit.value) ? [] : { ...edit, base: stored.value, version };
  });
  return { ...draft, seen: document ? { document, version } : undefined, alongside };
}

/** Whether it holds anything that is neither saved nor part of `start`, which is what the page opened with. */
export function hasChanges(draft: RuleDraft, start: RuleDraft): boolean {
  if (draft.unappliedJson !== undefined) return true;
  const document = toDocument(draft);
  if (toEdits(draft, document).some((edit) => draft.alongside.includes(edit) && !start.alongside.includes(edit)))
    return true;
  return !isSame(document, draft.seen?.document) && !isSame(document, toDocument(start));
}
