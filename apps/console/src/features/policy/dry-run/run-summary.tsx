import type { Summary } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import type { Run } from "./use-dry-run.ts";

const COUNTED = ["started", "denied", "unserved", "throttled", "unknownPool"] as const;

export function RunSummary({ run, changedCount }: { run: Run; changedCount: number }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { waiting, heldNow } = run.scenario;
  // The seats held now stay held in a dry run, though live they will come back.
  const stillWaiting = heldNow ? t.waitOn : t.neverStart;

  function describe({ jobs, figures, waits: holds }: Summary): string {
    const counts = COUNTED.filter((name) => jobs[name] > 0).map((name) =>
      (waiting && name === "unserved" ? stillWaiting : t.jobCounts[name])(jobs[name]),
    );
    const wait = jobs.waited > 0 && t.waited(jobs.waited, format.duration(figures.maxWaitMs));
    const hold = holds.count > 0 && t.longestHold(format.duration(holds.worstMs));
    return [...counts, wait, hold].filter(Boolean).join(" · ");
  }

  const line = describe(run.summary);
  const withoutDraft = run.withoutDraft && describe(run.withoutDraft.summary);
  return (
    <div role="status">
      <p className="font-semibold">{line}</p>
      {withoutDraft && (
        <p className="text-xs text-muted">
          {changedCount === 0
            ? t.changesNothing
            : t.changes(changedCount, withoutDraft === line ? undefined : withoutDraft)}
        </p>
      )}
    </div>
  );
}
