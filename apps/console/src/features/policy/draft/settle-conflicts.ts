import type { Conflict } from "@usher/server/contract";
import { editConflicts, hasChanged, mergeConflict, rebaseEdits } from "./conflicts.ts";
import type { DraftEdit } from "./edits.ts";
import { ask } from "./questions.ts";

interface Settled {
  /** Made from the versions that are saved now. */
  edits: DraftEdit[];
  /** The person gave up their side of every conflict. */
  usedTheirs: boolean;
}

/** Shows what others saved, and merges it into the edits as the person chooses. Undefined if they go back. */
export async function settleConflicts(
  edits: readonly DraftEdit[],
  conflicts: readonly Conflict[],
): Promise<Settled | undefined> {
  const all = editConflicts(edits, conflicts);
  const changed = all.filter(hasChanged);
  const answer = changed.length > 0 ? await ask("conflict", { conflicts: changed }) : () => "mine" as const;
  if (answer === undefined) return undefined;
  const rebased = rebaseEdits(edits, all, (conflict) => {
    if (!hasChanged(conflict)) return conflict.mine;
    return answer === "useTheirs" ? conflict.current : mergeConflict(conflict, answer).value;
  });
  return { edits: rebased, usedTheirs: answer === "useTheirs" };
}
