import { effectiveWindow, listsUsedBy, type Reservation, type Rule } from "@usher/engine";
import type { ReplayPolicy } from "./setup.ts";
import type { EditedDocument, Sides } from "./sides.ts";
import type { WorkloadProfile } from "./workload.ts";

type Dated = Rule | Reservation;

export function missesHistory(document: Dated, { start, spanMs }: WorkloadProfile): boolean {
  if ((document.effectiveFrom ?? document.effectiveTo) === undefined) return false;
  const { from, to } = effectiveWindow(document);
  return from > Date.parse(start) + spanMs || to <= Date.parse(start);
}

/**
 * A change to a rule that starts next month would do nothing to last week, and so look harmless. Each rule or
 * reservation that the draft touches, and whose dates miss the history, therefore loses its dates on both sides.
 */
export function tryInEffect(
  { saved, draft }: Sides,
  edited: readonly EditedDocument[],
  history: WorkloadProfile,
): Sides & { triedInEffect: string[] } {
  if (draft === undefined) return { saved, triedInEffect: [] };
  const editedKeys = new Set(edited.map(({ kind, id }) => `${kind} ${id}`));
  const tried = new Set<string>();

  function undate<Document extends Dated>(
    kind: string,
    documents: readonly Document[],
    before: readonly Dated[],
  ): Document[] {
    const ranBefore = new Set(
      before.filter((each) => each.enabled && !missesHistory(each, history)).map(({ id }) => id),
    );
    return documents.map((document) => {
      if (!document.enabled || !missesHistory(document, history)) return document;
      const isTouched =
        editedKeys.has(`${kind} ${document.id}`) || listsUsedBy(document).some((id) => editedKeys.has(`list ${id}`));
      // An edit that ends a rule before the history began asks what would have happened without it.
      const isRetired = ranBefore.has(document.id) && effectiveWindow(document).to <= Date.parse(history.start);
      if (!isTouched || isRetired) return document;
      tried.add(document.id);
      return { ...document, effectiveFrom: undefined, effectiveTo: undefined };
    });
  }

  const undateSide = (side: ReplayPolicy): ReplayPolicy => ({
    ...side,
    rules: undate("rule", side.rules, saved.rules),
    reservations: undate("reservation", side.reservations, saved.reservations),
  });
  return { saved: undateSide(saved), draft: undateSide(draft), triedInEffect: [...tried] };
}
