import { type Pool, poolLabel } from "../model/pool.ts";
import { byId, byRunningOrder, type NamedList, type Reservation, type Rule } from "../model/rule.ts";
import type { Check } from "../schema/check.ts";

export interface Documents {
  rule: Rule;
  reservation: Reservation;
  list: NamedList;
  pool: Pool;
  check: Check;
}

export const DOCUMENT_KINDS = ["rule", "reservation", "list", "pool", "check"] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];
export type PolicyDocument = Documents[DocumentKind];

/** Everything that has a history. Rules are in running order, pools as they were given, the others by id. */
export type PolicySet = { readonly [Kind in DocumentKind as `${Kind}s`]: readonly Documents[Kind][] };

export const EMPTY_POLICY_SET: PolicySet = { rules: [], reservations: [], lists: [], pools: [], checks: [] };

/** One unsaved change: the whole document, or `null` to delete it. */
export type Edit<Kind extends DocumentKind = DocumentKind> = {
  [K in Kind]: { kind: K; id: string; value: Documents[K] | null };
}[Kind];

const ORDERS: { [Kind in DocumentKind]: ((a: Documents[Kind], b: Documents[Kind]) => number) | undefined } = {
  rule: byRunningOrder,
  reservation: byId,
  list: byId,
  pool: undefined,
  check: byId,
};

export function documentId(document: PolicyDocument): string {
  return "id" in document ? document.id : poolLabel(document);
}

export function documentsIn<Kind extends DocumentKind>(set: PolicySet, kind: Kind): readonly Documents[Kind][] {
  return set[`${kind}s` as keyof PolicySet] as readonly Documents[Kind][];
}

function edited<Kind extends DocumentKind>(
  set: PolicySet,
  kind: Kind,
  edits: readonly Edit[],
): readonly Documents[Kind][] {
  const ofKind = edits.filter((edit) => edit.kind === kind);
  if (ofKind.length === 0) return documentsIn(set, kind);
  const documents = new Map(documentsIn(set, kind).map((document) => [documentId(document), document]));
  for (const { id, value } of ofKind) {
    if (value === null) documents.delete(id);
    else documents.set(id, value as Documents[Kind]);
  }
  const order = ORDERS[kind];
  return order ? [...documents.values()].sort(order) : [...documents.values()];
}

/** Whatever the edits leave alone keeps its identity, which is what compiled rules are cached by. */
export function applyEdits(set: PolicySet, edits: readonly Edit[]): PolicySet {
  return {
    rules: edited(set, "rule", edits),
    reservations: edited(set, "reservation", edits),
    lists: edited(set, "list", edits),
    pools: edited(set, "pool", edits),
    checks: edited(set, "check", edits),
  };
}
