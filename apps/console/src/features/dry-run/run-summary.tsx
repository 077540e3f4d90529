import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { messages } from "./messages.ts";
import type { Tally } from "./tally.ts";

interface RunSummaryProps {
  landed: Tally;
  landedWithoutDraft?: Tally;
  changedCount: number;
  waits: boolean;
}

export function RunSummary({ landed, landedWithoutDraft, changedCount, waits }: RunSummaryProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();

  function describe({ answers, longestHoldMs, waitedCount, longestWaitMs }: Tally): string {
    const counts = [...answers].map(([answer, count]) =>
      (waits && answer === "NoCapacity" ? t.neverStart : t.outcomeCounts[answer])(count),
    );
    const wait = waitedCount > 0 && t.waited(waitedCount, format.duration(longestWaitMs));
    const hold = longestHoldMs > 0 && t.longestHold(format.duration(longestHoldMs));
    return [...counts, wait, hold].filter(Boolean).join(" · ");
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
