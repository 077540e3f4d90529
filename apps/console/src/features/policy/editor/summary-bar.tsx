import { CircleAlert, Redo2, Undo2 } from "lucide-react";
import { memo, type ReactElement, type ReactNode, useCallback } from "react";
import { useStore } from "zustand";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import type { Draft } from "../draft/use-draft.ts";
import { DraftActions, SaveFailure } from "../save-bar/draft-actions.tsx";
import { Summary } from "./form/summary.tsx";
import { messages } from "./messages.ts";
import type { KeptRule } from "./saving/keeping.ts";
import { useDraftPart, useEditor, useEditorState } from "./state/editor-context.ts";
import type { EditorStore } from "./state/editor-store.ts";

const EffectPanel = memo(onDemand(async () => (await import("./effect/effect-panel.tsx")).EffectPanel));

const UndoButtons = memo(function UndoButtons(): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const canUndo = useStore(store.history, ({ past }) => past.length > 0);
  const canRedo = useStore(store.history, ({ future }) => future.length > 0);
  return (
    <span className="flex">
      <IconButton icon={Undo2} label={t.undo} isDisabled={!canUndo} onPress={() => store.undo()} />
      <IconButton icon={Redo2} label={t.redo} isDisabled={!canRedo} onPress={() => store.redo()} />
    </span>
  );
});

function ErrorCount(): ReactNode {
  const t = useMessages(messages);
  const { store } = useEditor();
  const count = useEditorState(({ review, showsBlanks }) => (showsBlanks ? review.errors.size : 0));
  if (count === 0) return null;
  return (
    <Button
      variant="ghost"
      size="sm"
      icon={CircleAlert}
      className="text-danger"
      onPress={() => store.focusFirstError()}
    >
      {t.errorCount(count)}
    </Button>
  );
}

/** Keeps a focused control, and the side panel, clear of the bar as it grows. */
function followHeight(bar: HTMLElement, store: EditorStore): () => void {
  const page = document.documentElement.style;
  const observer = new ResizeObserver(() => {
    page.scrollPaddingTop = `calc(3.5rem + ${bar.offsetHeight}px)`;
    store.state.setState({ barHeight: bar.offsetHeight });
  });
  observer.observe(bar);
  return () => {
    observer.disconnect();
    page.scrollPaddingTop = "";
  };
}

/** Nothing can be proposed while the review is a few keys behind, so that what is proposed is what is on the page. */
function Actions({ draft }: { draft: Draft<KeptRule> }): ReactElement {
  const t = useMessages(messages);
  const { draft: reviewed, edits, tried } = useEditorState(({ review }) => review);
  const isCurrent = useDraftPart((present) => present === reviewed && present.unappliedJson === undefined);
  return (
    <DraftActions
      draft={draft}
      edits={isCurrent ? edits : undefined}
      compared={tried?.edits}
      title={reviewed.values.description ?? reviewed.values.id}
      saveLabel={t[reviewed.kind].save}
    />
  );
}

export function SummaryBar({ draft, isFixed }: { draft: Draft<KeptRule>; isFixed: boolean }): ReactElement {
  const { store, isReadOnly } = useEditor();
  const ref = useCallback((bar: HTMLDivElement) => followHeight(bar, store), [store]);
  return (
    <div ref={ref} className="top-12 z-20 -mx-1 -my-2 flex flex-col gap-2 bg-canvas px-1 py-2 md:sticky">
      <div className="card overflow-hidden border-accent/30">
        <div className="flex min-h-13 flex-wrap items-center justify-end gap-x-2 gap-y-1 bg-accent-soft py-2 pr-2.5 pl-4">
          <Summary />
          <div className="flex flex-wrap items-center justify-end gap-2">
            {!isReadOnly && (
              <>
                <ErrorCount />
                <UndoButtons />
              </>
            )}
            {!isFixed && <Actions draft={draft} />}
          </div>
        </div>
        {/* Its room is kept while it loads, so that the form does not move. */}
        {!isFixed && (
          <div className="flex min-h-19 px-4 pt-2 pb-1">
            <EffectPanel />
          </div>
        )}
      </div>
      <SaveFailure draft={draft} />
    </div>
  );
}
