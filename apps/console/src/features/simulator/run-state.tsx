import type { Report } from "@usher/simulator";
import type { ReactNode } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import type { Run } from "./api.ts";
import { messages } from "./messages.ts";
import { Progress } from "./progress.tsx";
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
  const label = run?.state === "running" ? t.replaying : t.queued;
  return <Progress label={label} share={run?.progress ?? 0} onCancel={run && cancel} />;
}
