import { type DocumentKind, type PolicyDocument, poolLabel } from "@usher/engine";
import type { VersionedEdit } from "@usher/server/contract";
import { hasStatus } from "../../../api/api-error.ts";
import { policyApi, poolsQuery } from "../../../api/policy.ts";
import { proposalQuery } from "../../../api/proposals.ts";
import { queryClient } from "../../../api/query-client.ts";
import { type DraftEdit, PROPOSED, type Seen } from "./edits.ts";
import { isSame } from "./merge.ts";

async function loadSaved(kind: DocumentKind, id: string): Promise<Seen | null> {
  if (kind === "pool") {
    const { pools, revision } = await queryClient.fetchQuery(poolsQuery);
    const document = pools.find((pool) => poolLabel(pool) === id);
    return document ? { document, version: revision } : null;
  }
  const collection = kind === "rule" ? policyApi.rules["router-admission"] : policyApi[`${kind}s`];
  try {
    const response = await collection[":id"].$get({ param: { id: encodeURIComponent(id) } });
    // A proxy that compresses makes the tag weak.
    const version = Number(response.headers.get("ETag")?.match(/\d+/));
    return { document: (await response.json()) as PolicyDocument, version };
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}

/** A draft's base is the saved policy, with the edits of a proposal laid over it if there is one. */
export async function loadFromBase(
  kind: DocumentKind,
  id: string,
  proposed: readonly VersionedEdit[],
): Promise<Seen | null> {
  const edit = proposed.find((each) => each.kind === kind && each.id === id);
  if (edit === undefined) return loadSaved(kind, id);
  return edit.value && { document: edit.value, version: PROPOSED };
}

/** Whether each edit's document, as loaded from the base, is what the edit would make it. */
export function areStored(edits: readonly VersionedEdit[], stored: readonly (Seen | null)[]): boolean {
  return edits.every(({ value }, at) => isSame(value, stored[at]?.document ?? null));
}

/** An edit that was made in a proposal is an edit of the saved document, once that proposal has been applied. */
export function withSavedVersions(edits: readonly DraftEdit[]): Promise<DraftEdit[]> {
  return Promise.all(
    edits.map(async (edit) => {
      const saved = edit.version === PROPOSED ? await loadSaved(edit.kind, edit.id) : null;
      return saved && isSame(saved.document, edit.base) ? { ...edit, version: saved.version } : edit;
    }),
  );
}

export async function loadProposed(proposalId: string | undefined): Promise<VersionedEdit[]> {
  return proposalId === undefined ? [] : (await queryClient.fetchQuery(proposalQuery(proposalId))).edits;
}
