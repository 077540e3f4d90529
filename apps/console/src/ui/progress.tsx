import type { ReactElement } from "react";
import { Label, ProgressBar } from "react-aria-components";
import type { Task } from "../api/use-task.ts";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { Callout } from "./callout.tsx";
import { messages } from "./messages.ts";

interface ProgressProps {
  label: string;
  /** From 0 to 1. */
  share: number;
  /** Left out while there is nothing to cancel yet. */
  onCancel?: () => void;
}

export function Progress({ label, share, onCancel }: ProgressProps): ReactElement {
  const t = useMessages(messages);
  return (
    <div className="card flex items-end gap-4 p-4">
      <ProgressBar value={share} maxValue={1} className="flex flex-1 flex-col gap-2">
        {({ percentage, valueText }) => (
          <>
            <div className="flex justify-between tabular-nums">
              <Label>{label}</Label>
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
      <Button size="sm" isDisabled={onCancel === undefined} onPress={onCancel}>
        {t.cancelRun}
      </Button>
    </div>
  );
}

interface TaskProgressProps {
  task: Task<unknown, unknown>;
  label: string;
  cancelledText: string;
  restartLabel: string;
}

/** A task's progress or, once it is cancelled, a button to start it again. */
export function TaskProgress({ task, label, cancelledText, restartLabel }: TaskProgressProps): ReactElement {
  if (!task.isCancelled) return <Progress label={label} share={task.progress} onCancel={task.cancel} />;
  const again = (
    <Button size="sm" onPress={task.restart}>
      {restartLabel}
    </Button>
  );
  return (
    <Callout tone="neutral" actions={again}>
      {cancelledText}
    </Callout>
  );
}
