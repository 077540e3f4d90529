import type { Edit, NamedList, Reservation, Rule } from "@usher/engine";

/** A valid draft, as the dry run and the analysis take it. */
export interface TriedDraft {
  /** The rule or reservation that is being written. */
  document: Rule | Reservation;
  /** All that a save would change, that document included. */
  edits: Edit[];
  /** The named lists that the document uses. */
  lists: NamedList[];
}

export function triedActions(draft: TriedDraft | undefined): Rule["then"] {
  return draft && "then" in draft.document ? draft.document.then : [];
}
