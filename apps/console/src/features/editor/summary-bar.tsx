import { CircleAlert, Redo2, Undo2 } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { IconButton } from "../../ui/icon-button.tsx";
import { Summary } from "./form/summary.tsx";
import { messages } from "./messages.ts";
import { useDraftState, useEditor, useEditorState } from "./state/editor-context.ts";

function UndoButtons(): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const canUndo = useDraftState(({ history }) => history.past.length > 0);
  const canRedo = useDraftState(({ history }) => history.future.length > 0);
  return (
    <span className="flex">
      <IconButton icon={Undo2} label={t.undo} isDisabled={!canUndo} onPress={() => store.undo()} />
      <IconButton icon={Redo2} label={t.redo} isDisabled={!canRedo} onPress={() => store.redo()} />
    </span>
  );
}

function ErrorCount(): ReactNode {
  const t = useMessages(messages);
  const { store } = useEditor();
  const count = useEditorState(({ review, showsBlanks }) => (showsBlanks ? review.errors.size : 0));
  if (count === 0) return null;
  const goToFirst = (): void => store.focus(store.state.getState().review.errors.keys().next().value ?? "id");
  return (
    <Button variant="ghost" size="sm" icon={CircleAlert} className="text-danger" onPress={goToFirst}>
      {t.errorCount(count)}
    </Button>
  );
}

/** Sets `--bar` for the page, so that the dry run and a focused control stay clear of the bar as it grows. */
function publishHeight(bar: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => bar.parentElement?.style.setProperty("--bar", `${bar.offsetHeight}px`));
  observer.observe(bar);
  return () => observer.disconnect();
}

interface SummaryBarProps {
  saveLabel: string;
  isSaving: boolean;
  onSave: () => void;
  /** Goes before the save button, and is there for viewers too. */
  extra: ReactNode;
  /** What went wrong, which must be seen however far the page has scrolled. */
  children: ReactNode;
}

export function SummaryBar({ saveLabel, isSaving, onSave, extra, children }: SummaryBarProps): ReactElement {
  const { isReadOnly } = useEditor();
  return (
    <div ref={publishHeight} className="sticky top-12 z-20 -mx-1 -my-2 flex flex-col gap-2 bg-canvas px-1 py-2">
      <div className="card flex min-h-13 flex-wrap items-center justify-end gap-x-2 gap-y-1 border-accent/30 bg-accent-soft py-2 pr-2.5 pl-4">
        <Summary />
        <div className="flex items-center gap-2">
          {!isReadOnly && (
            <>
              <ErrorCount />
              <UndoButtons />
            </>
          )}
          {extra}
          {!isReadOnly && (
            <Button variant="primary" isPending={isSaving} onPress={onSave}>
              {saveLabel}
            </Button>
          )}
        </div>{" "}
      </div>
      {children}
    </div>
  );
}
