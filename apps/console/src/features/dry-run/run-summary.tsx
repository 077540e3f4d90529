import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { messages } from "./messages.ts";
import type { Tally } from "./tally.ts";

interface RunSummaryProps {
  landed: Tally;
  landedWithoutDraft?: Tally;
  changedCount: number;
}

export function RunSummary({ landed, landedWithoutDraft, changedCount }: RunSummaryProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();

  function describe({ outcomes, longestHoldMs }: Tally): string {
    const counts = [...outcomes].map(([outcome, count]) => t.outcomeCounts[outcome](count));
    return [...counts, ...(longestHoldMs > 0 ? [t.longestHold(format.duration(longestHoldMs))] : [])].join(" · ");
  }

  return (
    <div role="status">
      <p className="font-semibold">{describe(landed)}</p>
      {landedWithoutDraft && (
        <p className="text-xs text-muted">
          {changedCount === 0
            ? t.changesNothing
            : t.changes(
                changedCount,
                describe(landedWithoutDraft) === describe(landed) ? undefined : describe(landedWithoutDraft),
              )}
        </p>
      )}
    </div>
  );
}
