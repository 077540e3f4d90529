import type { Conflict, VersionedEdit } from "@usher/server/contract";
import { ApiError, hasStatus } from "../../../api/api-error.ts";
import { json } from "../../../api/client.ts";
import { invalidatePolicy } from "../../../api/policy.ts";
import { proposalApi, putProposal, thenReload } from "../../../api/proposals.ts";
import { areStored, loadFromBase } from "./base.ts";
import { foldEdits } from "./combine-edits.ts";
import { type DraftEdit, PROPOSED, type Seen } from "./edits.ts";
import { isSame } from "./merge.ts";
import { sendUntilAnswered } from "./write-policy.ts";

const MOST_RACES = 3;

async function conflictOf(edit: DraftEdit, seen: Seen | null, proposed: readonly VersionedEdit[]): Promise<Conflict[]> {
  const { kind, id, base, value, version } = edit;
  const stored = seen?.document ?? null;
  const isProposed = proposed.some((each) => each.kind === kind && each.id === id);
  // The saved document is checked by its version when the proposal is applied.
  if (base === undefined && !isProposed) return [];
  // Taken out of the proposal meanwhile, so the edit needs the saved document's version.
  const isDropped = version === PROPOSED && !isProposed;
  if (!isDropped && (isSame(stored, base) || (value !== null && isSame(stored, value)))) return [];
  const renamedTo = proposed.find((each) => each.kind === kind && each.renamedFrom === id)?.id;
  const current = renamedTo === undefined ? seen : await loadFromBase(kind, renamedTo, proposed);
  return [{ kind, id, renamedTo, current: current?.document ?? null, version: current?.version ?? PROPOSED }];
}

/** Through the API, a new document may have a version too. If `later` renames or deletes one, it must leave no trace. */
function withNewMarked(proposed: readonly VersionedEdit[], later: readonly DraftEdit[]): Promise<VersionedEdit[]> {
  return Promise.all(
    proposed.map(async (edit) => {
      const isGoing = later.some(({ kind, id, value }) => kind === edit.kind && id === edit.id && value === null);
      return isGoing && (await loadFromBase(edit.kind, edit.id, [])) === null ? { ...edit, version: null } : edit;
    }),
  );
}

/**
 * Lays the edits over the proposal as it is now, and leaves its other documents alone. Like a write of the policy, it
 * fails with `Conflict` where a document is no longer what its edit was made from.
 */
export function writeProposal(id: string, edits: readonly DraftEdit[], onWritten?: () => void): Promise<void> {
  async function attempt(racesLost = 0): Promise<void> {
    const proposal = await json(proposalApi.$get({ param: { id } }));
    const stored = await Promise.all(edits.map((edit) => loadFromBase(edit.kind, edit.id, proposal.edits)));
    // A write would only withdraw approvals. This is also how one whose answer was lost is recognised.
    if (areStored(edits, stored)) return;
    const found = await Promise.all(edits.map((edit, at) => conflictOf(edit, stored[at] ?? null, proposal.edits)));
    const conflicts = found.flat();
    if (conflicts.length > 0) throw new ApiError(409, { code: "Conflict", conflicts });
    try {
      await putProposal(proposal, { edits: foldEdits(await withNewMarked(proposal.edits, edits), edits) });
    } catch (error) {
      if (!hasStatus(error, 412) || racesLost === MOST_RACES) throw error;
      await attempt(racesLost + 1);
    }
  }

  return thenReload(sendUntilAnswered(attempt).then(onWritten).then(invalidatePolicy));
}
