import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ErrorState } from "../../../ui/error-state.tsx";
import { TaskProgress } from "../../../ui/progress.tsx";
import { messages } from "./messages.ts";
import type { FinishedRun, RunControl } from "./use-run.ts";

interface RunStateProps {
  control: RunControl;
  children: (run: FinishedRun) => ReactNode;
}

/** Progress, or why the run stopped, or its results. */
export function RunState({ control, children }: RunStateProps): ReactNode {
  const t = useMessages(messages);
  const { run, error, isQueued, restart } = control;
  if (error) return <ErrorState error={error} title={t.couldNotRun} onRetry={restart} />;
  if (run) return children(run);
  const label = isQueued ? t.queued : t.replaying;
  return <TaskProgress task={control} label={label} cancelledText={t.cancelled} restartLabel={t.runAgain} />;
}
