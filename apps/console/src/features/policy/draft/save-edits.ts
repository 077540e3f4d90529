import type { Conflict } from "@usher/server/contract";
import { ApiError } from "../../../api/api-error.ts";
import { json } from "../../../api/client.ts";
import { ifMatch, invalidatePolicy, policyApi } from "../../../api/policy.ts";
import { currentLocale } from "../../../i18n/locale.ts";
import { editConflicts } from "./conflicts.ts";
import { type DraftEdit, PROPOSED, undoEdits, withoutBases } from "./edits.ts";
import { messages } from "./messages.ts";
import { settleConflicts } from "./settle-conflicts.ts";
import { type WriteOptions, writePolicy } from "./write-policy.ts";
import { writeProposal } from "./write-proposal.ts";

export interface SaveOptions extends Pick<WriteOptions, "onProposed"> {
  action?: "edit" | "apply" | "restore" | "import";
  /** The version of the edits that have none. */
  basedOn?: number;
  restoredFrom?: number;
  /** The ids of all pools, in their new order. */
  poolOrder?: string[];
  /** Fails with 412 if anything at all has been saved since. */
  onlyAtRevision?: number;
  /** A new document whose id is taken is an error at its id, and not a conflict to settle. */
  refusesTakenId?: boolean;
  /** Amends this proposal, and not the saved policy. */
  proposalId?: string;
  /** The draft as it is when a conflict is found, which may be later than what was sent. Undefined ends the save. */
  latest?: () => readonly DraftEdit[] | undefined;
  /** Gets the draft as it stands once a conflict is settled, for a caller that holds it. */
  onRebased?: (edits: DraftEdit[]) => void;
  /** Called as soon as the server has answered, before the policy is loaded again. */
  onWritten?: (revision: number) => void;
}

export interface Saved {
  revision: number;
  /** Absent where the edits went to a proposal. */
  counts?: { added: number; changed: number; removed: number };
  /** As they were saved, after any merge. */
  edits: readonly DraftEdit[];
  undo: DraftEdit[];
}

function refuseTakenIds(edits: readonly DraftEdit[], conflicts: readonly Conflict[], refusesNew: boolean): void {
  const errors = editConflicts(edits, conflicts).flatMap(({ id, current, edits: [edit] }) => {
    const takesId = edit?.renamedFrom !== undefined || (refusesNew && edit?.version === null);
    if (!takesId || current === null) return [];
    return { id, path: `edits.${edits.indexOf(edit)}.value.id`, message: messages[currentLocale()].idTaken(id) };
  });
  const [first] = errors;
  if (first) throw new ApiError(409, { code: "IdTaken", detail: first.message, takenId: first.id, errors });
}

async function send(edits: readonly DraftEdit[], options: SaveOptions): Promise<Saved | undefined> {
  if (options.proposalId !== undefined) {
    await writeProposal(options.proposalId, edits, () => options.onWritten?.(PROPOSED));
    return { revision: PROPOSED, edits, undo: [] };
  }
  const { action, basedOn, restoredFrom, poolOrder, onlyAtRevision, onProposed } = options;
  const body = { edits: withoutBases(edits), action, basedOn, restoredFrom, poolOrder };
  const precondition = onlyAtRevision === undefined ? {} : ifMatch(`"${onlyAtRevision}"`).headers;
  const answer = await writePolicy(
    async ({ query, headers }) => {
      const written = await json(
        policyApi.edits.$post({ json: body, query }, { headers: { ...headers, ...precondition } }),
      );
      options.onWritten?.(written.revision);
      return written;
    },
    { edits: edits.map((edit) => (edit.version === undefined ? { ...edit, version: basedOn } : edit)), onProposed },
  );
  return answer && { ...answer, edits, undo: undoEdits(edits, answer.revision) };
}

/**
 * The console's one way to save. It writes over no version that the person has not seen: what others saved meanwhile
 * is shown, and merged. Undefined if the person goes back.
 */
export async function saveEdits(edits: readonly DraftEdit[], options: SaveOptions = {}): Promise<Saved | undefined> {
  try {
    return await send(edits, options);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "Conflict")) throw error;
    void invalidatePolicy();
    const conflicts = error.problem.conflicts as Conflict[];
    const mine = options.latest ? options.latest() : edits;
    if (!mine?.length) throw error;
    refuseTakenIds(mine, conflicts, options.refusesTakenId ?? false);
    const settled = await settleConflicts(mine, conflicts);
    if (settled === undefined) return undefined;
    options.onRebased?.(settled.edits);
    return settled.usedTheirs ? undefined : saveEdits(settled.edits, options);
  }
}
