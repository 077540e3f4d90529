import { type Slip, slipsIn } from "@usher/analysis";
import { type FieldError, type Locale, listErrors, listsUsedBy, type NamedList } from "@usher/engine";
import { foldEdits } from "../../draft/combine-edits.ts";
import { type DraftEdit, plainEdits } from "../../draft/edits.ts";
import { messages } from "../../draft/messages.ts";
import type { AnalysedDraft } from "../../findings/use-draft-findings.ts";
import { listsInReach, ownLists, toEdits } from "../model/draft-edits.ts";
import { freeId } from "../model/free-id.ts";
import { type RuleDraft, type Saveable, toDocument } from "../model/rule-draft.ts";
import { type FieldKey, fieldAt } from "./field-key.ts";
import { type Problem, problemsByField, validateAs } from "./problems.ts";
import type { Site } from "./site.ts";

/** All that is known of one state of the draft. */
export interface Review {
  draft: RuleDraft;
  /** Absent while there are errors. */
  edits?: DraftEdit[];
  /** Present too if only the id is wrong, under a stand-in, so that a rule can be tried before it is named. */
  tried?: AnalysedDraft;
  /** The ids of the lists that it uses and does not hold itself. */
  outsideLists: string[];
  /** In the order of the page. */
  errors: ReadonlyMap<FieldKey, Problem>;
  warnings: ReadonlyMap<FieldKey, Slip>;
}

function listErrorsIn(document: Saveable, lists: readonly NamedList[], locale: Locale): FieldError[] {
  const documents = "then" in document ? { rules: [document] } : { reservations: [document] };
  const errors = listErrors({ rules: [], reservations: [], ...documents, lists }, locale);
  return errors.map(({ pathInDocument, message }) => ({ path: pathInDocument, message }));
}

/** What the engine's schema finds, and an id that another document has. */
export function documentErrors(draft: RuleDraft, document: Saveable, site: Site, locale: Locale): FieldError[] {
  const checked = validateAs(draft.kind, document, locale);
  const { id } = document;
  const isTaken = id !== draft.seen?.document.id && site.ids.has(id);
  return [
    ...(checked.ok ? [] : checked.errors),
    ...(isTaken ? [{ path: "id", message: messages[locale].idTaken(id) }] : []),
  ];
}

/** At each condition that uses a new list whose id someone else has taken meanwhile. */
function takenListErrors(draft: RuleDraft, document: Saveable, site: Site, locale: Locale): FieldError[] {
  const isTaken = ({ kind, id, version }: DraftEdit): boolean =>
    kind === "list" && version === null && !site.listProposals?.has(id) && !!site.lists?.some((list) => list.id === id);
  return draft.alongside.filter(isTaken).flatMap(({ id }) => {
    const others = listsUsedBy(document).flatMap((other) => (other === id ? [] : { id: other, values: [] }));
    return listErrorsIn(document, others, locale).map(({ path }) => ({ path, message: messages[locale].idTaken(id) }));
  });
}

export function reviewDraft(draft: RuleDraft, site: Site, locale: Locale): Review {
  const document = toDocument(draft);
  const lists = listsInReach(draft, site.lists);
  const used = listsUsedBy(document);
  const outsideLists = used.filter((id) => !ownLists(draft).some((list) => list.id === id));
  const errors = problemsByField(draft, [
    ...documentErrors(draft, document, site, locale),
    ...takenListErrors(draft, document, site, locale),
    ...(site.lists ? listErrorsIn(document, lists, locale) : []),
  ]);
  const slips = slipsIn(document, { ...site, lists, locale });
  // Reversed, so that the first of each field is the one kept.
  const warnings = new Map(slips.toReversed().map((slip) => [fieldAt(draft, slip.path), slip]));
  const review = { draft, errors, warnings, outsideLists };
  if (errors.size > Number(errors.has("id"))) return review;

  const named = errors.has("id") ? { ...document, id: freeId("draft", site.ids) } : document;
  const edits = toEdits(draft, named);
  const tried = {
    document: named,
    edits: plainEdits(foldEdits(site.proposal?.edits ?? [], edits)),
    lists: lists.filter(({ id }) => used.includes(id)),
    fixed: draft.alongside.flatMap(
      (edit) => (edit.kind === "rule" || edit.kind === "reservation" ? edit.value : null) ?? [],
    ),
  };
  return { ...review, tried, edits: errors.size === 0 ? edits : undefined };
}
