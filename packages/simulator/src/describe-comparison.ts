import type { Locale } from "@usher/engine";
import type { Comparison } from "./comparison.ts";
import { messages } from "./messages.ts";
import type { Summary } from "./summary.ts";

type Figures = Pick<Summary, "cost" | "waits" | "outcomes">;
type Wording = (typeof messages)["en"];

/** One line, such as "12 more refusals, all from login-test1; metered cost down 31%". */
export function describeComparison(
  comparison: Comparison,
  saved: Figures,
  draft: Figures,
  locale: Locale = "en",
): string {
  const t = messages[locale];
  const { changed, changes } = comparison;
  if (changed === 0) return t.nothingChanges;
  const clauses = [
    refusalClause(comparison, t),
    costClause(saved.cost, draft.cost, t),
    saved.waits.count === draft.waits.count ? undefined : t.waiting(draft.waits.count - saved.waits.count),
    saved.waits.count === draft.waits.count && changes.retimed > 0 ? t.retimed(changes.retimed) : undefined,
    // One refusal more or less shifts many later jobs, so moves are news only on their own.
    changes.moved > 0 && changes.refused + changes.admitted === 0 ? t.moved(changes.moved) : undefined,
    changes.otherCause === changed ? t.otherCause(changed) : undefined,
  ];
  return clauses.filter((clause) => clause !== undefined).join(t.clauseSeparator);
}

function refusalClause({ changes: { refused, admitted }, refusedShare }: Comparison, t: Wording): string {
  const share = refusedShare ? t.sharedBy[refusedShare.fact](refusedShare.value) : "";
  const net = t.refusals(refused - admitted);
  return refused > 0 && admitted > 0 ? net + t.refusalsBothWays(refused, share, admitted) : net + t.aside(share);
}

function costClause(before: number, after: number, t: Wording): string | undefined {
  if (before === 0) return after === 0 ? undefined : t.costFromNothing(after);
  const percent = ((after - before) * 100) / before;
  // Sums of the same seat-hours in another order differ in their last digits.
  return Math.abs(percent) < 1e-9 ? undefined : t.cost(percent);
}
