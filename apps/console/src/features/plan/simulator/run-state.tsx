import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { messages } from "./messages.ts";
import type { FinishedRun, RunControl } from "./use-run.ts";

interface RunStateProps {
  control: RunControl;
  children: (run: FinishedRun) => ReactNode;
}

/** Progress, or why the run stopped, or its results. */
export function RunState({ control, children }: RunStateProps): ReactNode {
  const t = useMessages(messages);
  const { run, error, isCancelled, isQueued, progress, cancel, restart } = control;
  if (error) return <ErrorState error={error} title={t.couldNotRun} onRetry={restart} />;
  if (run) return children(run);
  if (isCancelled) {
    const again = (
      <Button size="sm" onPress={restart}>
        {t.runAgain}
      </Button>
    );
    return (
      <Callout tone="neutral" actions={again}>
        {t.cancelled}
      </Callout>
    );
  }
  return <Progress label={isQueued ? t.queued : t.replaying} share={progress} onCancel={cancel} />;
}
