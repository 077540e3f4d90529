import { compareReplays, type GroupChange } from "./comparison.ts";
import type { Figures, Totals } from "./figures.ts";
import type { RequestTable } from "./request-table.ts";
import type { ResultTable } from "./result-table.ts";

/** @deprecated Use `totalsOf(tables).figures`. */
export function figures(_results: unknown, summary: Totals): Figures {
  return summary.figures;
}

/** @deprecated Use `GroupChange`. */
export type ChangeGroup = { name: string; requests: number; savedMeanWaitMs: number; draftMeanWaitMs: number };

/** @deprecated Use `compareReplays`. */
export function compare(
  table: RequestTable,
  saved: ResultTable,
  draft: ResultTable,
): Record<"byUser" | "byProject", ChangeGroup[]> {
  const rest = { table, pools: [], endMs: 0 };
  const { byUser, byProject } = compareReplays({ ...rest, results: saved }, { ...rest, results: draft });
  const plain = ({ name, jobs, savedMeanWaitMs, draftMeanWaitMs }: GroupChange): ChangeGroup => ({
    name,
    requests: jobs,
    savedMeanWaitMs: savedMeanWaitMs ?? 0,
    draftMeanWaitMs: draftMeanWaitMs ?? 0,
  });
  return { byUser: byUser.map(plain), byProject: byProject.map(plain) };
}
