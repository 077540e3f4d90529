import type { Conflict } from "@usher/server/contract";
import { contestsIn, hasNews, mergeContest, rebaseEdits } from "./conflicts.ts";
import type { DraftEdit } from "./edits.ts";
import { ask } from "./questions.ts";

export interface Settled {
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
  const contests = contestsIn(edits, conflicts);
  const news = contests.filter(hasNews);
  const answer = news.length > 0 ? await ask("conflict", { contests: news }) : () => "mine" as const;
  if (answer === undefined) return undefined;
  const rebased = rebaseEdits(edits, contests, (contest) => {
    if (!hasNews(contest)) return contest.mine;
    return answer === "useTheirs" ? contest.current : mergeContest(contest, answer).value;
  });
  return { edits: rebased, usedTheirs: answer === "useTheirs" };
}
