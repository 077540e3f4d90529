import type { Report } from "@usher/simulator";
import type { ReactElement, ReactNode } from "react";
import { Label, ProgressBar } from "react-aria-components";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import type { Run } from "./api.ts";
import { messages } from "./messages.ts";
import type { RunControl } from "./use-run.ts";

export type FinishedRun = Run & { report: Report };

interface RunStateProps {
  control: RunControl;
  children: (run: FinishedRun) => ReactNode;
}

/** Progress, or why the run stopped, or its results. */
export function RunState({ control: { run, error, cancel, restart }, children }: RunStateProps): ReactNode {
  const t = useMessages(messages);
  if (error) return <ErrorState error={error} title={t.couldNotRun} onRetry={restart} />;
  if (run?.report) return children(run as FinishedRun);
  if (run?.state === "cancelled" || run?.state === "interrupted" || run?.state === "failed") {
    const again = (
      <Button size="sm" onPress={restart}>
        {t.runAgain}
      </Button>
    );
    return (
      <Callout tone={run.state === "cancelled" ? "neutral" : "danger"} actions={again}>
        {t.stopped[run.state]}
      </Callout>
    );
  }
  return <Progress run={run} onCancel={cancel} />;
}

function Progress({ run, onCancel }: { run: Run | undefined; onCancel: () => void }): ReactElement {
  const t = useMessages(messages);
  return (
    <div className="card flex items-end gap-4 p-4">
      <ProgressBar value={run?.progress ?? 0} maxValue={1} className="flex flex-1 flex-col gap-2">
        {({ percentage, valueText }) => (
          <>
            <div className="flex justify-between tabular-nums">
              <Label>{run?.state === "queued" ? t.queued : t.replaying}</Label>
              <span className="text-muted">{valueText}</span>
            </div>
            <div className="h-1.5 overflow-hidden rounded-full bg-sunken">
              <div
                className="h-full bg-accent-solid transition-[width] duration-300"
                style={{ width: `${percentage}%` }}
              />
            </div>
          </>
        )}
      </ProgressBar>
      <Button size="sm" isDisabled={run === undefined} onPress={onCancel}>
        {t.cancelRun}
      </Button>
    </div>
  );
}
