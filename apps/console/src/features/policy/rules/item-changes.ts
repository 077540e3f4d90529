import type { Reservation, Rule } from "@usher/engine";
import { reservationsQuery, rulesQuery } from "../../../api/policy.ts";
import { queryClient } from "../../../api/query-client.ts";
import { type DraftEdit, draftEdits } from "../draft/edits.ts";
import type { ListItem } from "./list-items.ts";

export const VERBS = ["enable", "disable", "delete"] as const;
export type Verb = (typeof VERBS)[number];

/** Leaves out the items that are switched that way already. */
export function editsFor(verb: Verb, items: readonly ListItem[]): DraftEdit[] {
  const enabled = verb === "enable";
  return items.flatMap(({ kind, document, meta: { version } }) => {
    if (verb === "delete") return draftEdits(kind, { document, version }, null);
    return document.enabled === enabled ? [] : draftEdits(kind, { document, version }, { ...document, enabled });
  });
}

/** Shows a saved switch in the list as it is loaded, since thousands of rules are slow to load again. */
export function showSwitched(edits: readonly DraftEdit[], version: number): void {
  function patch<Item extends Rule | Reservation, Meta extends { id: string }>(
    kind: string,
    items: Item[],
    meta: Meta[],
  ): [Item[], Meta[]] {
    const saved = new Map(
      edits.filter((edit) => edit.kind === kind).map(({ id, value }) => [id, value as Item | null]),
    );
    return [
      items.map((item) => saved.get(item.id) ?? item),
      meta.map((each) => (saved.get(each.id) ? { ...each, version } : each)),
    ];
  }
  queryClient.setQueryData(rulesQuery.queryKey, (list) => {
    if (!list) return list;
    const [rules, meta] = patch("rule", list.rules, list.meta);
    return { ...list, rules, meta };
  });
  queryClient.setQueryData(reservationsQuery.queryKey, (list) => {
    if (!list) return list;
    const [reservations, meta] = patch("reservation", list.reservations, list.meta);
    return { ...list, reservations, meta };
  });
}
