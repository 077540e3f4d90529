import type { Locale } from "@usher/engine";
import type { Comparison, Trait } from "./comparison.ts";
import type { Totals } from "./figures.ts";
import { formatDuration } from "./format-duration.ts";
import { messages } from "./messages.ts";

interface Compared {
  saved: Totals;
  draft?: Totals;
  comparison?: Comparison;
}

/** A steeper rise reads better as two amounts. */
const MOST_TIMES_IN_PERCENT = 10;

type Wording = (typeof messages)["en"];

/** One line: waits, then refusals, then desktops, then cost. */
export function describeComparison({ saved, draft = saved, comparison }: Compared, locale: Locale = "en"): string {
  const t = messages[locale];
  const cost = costClause(saved.figures.cost, draft.figures.cost, t);
  // A new price changes the cost of jobs that fare just the same.
  if (!comparison?.changed) return [t.nothingChanges, ...(cost ? [cost] : [])].join(t.clauseSeparator);

  const { changes } = comparison;
  const changed = Object.values(changes).reduce((sum, count) => sum + count);
  const clauses = [
    waitClause(comparison, saved, draft, locale),
    refusalClause(comparison, t),
    saved.outside.requests > 0 ? desktopClause(comparison, t) : undefined,
    cost ?? (saved.figures.cost > 0 ? t.sameCost : undefined),
    // One job that waits or is refused shifts many later ones, so moves are news only on their own.
    changes.moved > 0 && changes.moved + changes.otherCause === changed ? t.moved(changes.moved) : undefined,
    changed > 0 && changes.otherCause === changed ? t.otherCause(changed) : undefined,
  ];
  return clauses.filter((clause) => clause !== undefined).join(t.clauseSeparator);
}

function describeShare(share: Trait | undefined, t: Wording): string {
  return share ? t.sharedBy[share.fact](share.value) : "";
}

function waitClause({ changes, laterShare }: Comparison, saved: Totals, draft: Totals, locale: Locale): string {
  const t = messages[locale];
  if (draft.jobs.started === 0 && draft.jobs.asked > 0) return t.noneStarts;
  const [beforeMs, afterMs] = [saved.figures.meanWaitMs, draft.figures.meanWaitMs];
  const { later, sooner } = changes;
  if (later + sooner === 0) return t.sameWaits;
  const starts = [
    later > 0 && t.later(later) + t.aside(describeShare(laterShare, t)),
    sooner > 0 && t.sooner(sooner),
  ].filter((part) => part !== false);
  const [before, after] = [formatDuration(beforeMs, locale), formatDuration(afterMs, locale)];
  return before === after ? starts.join(t.clauseSeparator) : t.meanWait(before, after, afterMs > beforeMs, starts);
}

function refusalClause({ changes: { refused, admitted }, refusedShare }: Comparison, t: Wording): string {
  const share = describeShare(refusedShare, t);
  const net = t.refusals(refused - admitted);
  return refused > 0 && admitted > 0 ? net + t.refusalsBothWays(refused, share, admitted) : net + t.aside(share);
}

function desktopClause({ outside: { lostSeat, gainedSeat } }: Comparison, t: Wording): string {
  return (
    t.desktops(lostSeat - gainedSeat) + (lostSeat > 0 && gainedSeat > 0 ? t.desktopsBothWays(lostSeat, gainedSeat) : "")
  );
}

function costClause(before: number, after: number, t: Wording): string | undefined {
  if (after > before * MOST_TIMES_IN_PERCENT) return t.costBetween(before, after);
  const percent = ((after - before) * 100) / (before || 1);
  // Sums of the same seat-hours in another order differ in their last digits.
  return Math.abs(percent) < 1e-6 ? undefined : t.cost(percent);
}
