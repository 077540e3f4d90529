import { CircleAlert, Redo2, Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useCallback } from "react";
import { useStore } from "zustand";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { IconButton } from "../../ui/icon-button.tsx";
import { CompareButton } from "../compare/compare-button.tsx";
import { AddToProposal } from "../proposals/add-to-proposal.tsx";
import { Summary } from "./form/summary.tsx";
import { messages } from "./messages.ts";
import type { Saving } from "./saving/use-save.ts";
import { useDraft, useEditor, useEditorState } from "./state/editor-context.ts";
import type { EditorStore } from "./state/editor-store.ts";

function UndoButtons(): ReactElement {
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
}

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

function CompareDraft(): ReactElement {
  return <CompareButton edits={useEditorState(({ review }) => review.tried?.edits)} />;
}

/** Disabled while the review is a few keys behind, so that what is proposed is what is on the page. */
function ProposeDraft({ onAdded }: { onAdded: () => void }): ReactElement {
  const { draft, edits } = useEditorState(({ review }) => review);
  const isCurrent = useDraft((present) => present === draft && present.unappliedJson === undefined);
  const title = draft.values.description ?? draft.values.id;
  return <AddToProposal edits={isCurrent ? edits : undefined} title={title} onAdded={onAdded} />;
}

interface SummaryBarProps {
  saving: Saving;
  isFixed: boolean;
  /** What went wrong, which must be seen however far the page has scrolled. */
  children: ReactNode;
}

export function SummaryBar({ saving, isFixed, children }: SummaryBarProps): ReactElement {
  const t = useMessages(messages);
  const { store, isReadOnly } = useEditor();
  const ref = useCallback((bar: HTMLDivElement) => followHeight(bar, store), [store]);
  return (
    <div ref={ref} className="top-12 z-20 -mx-1 -my-2 flex flex-col gap-2 bg-canvas px-1 py-2 sm:sticky">
      <div className="card flex min-h-13 flex-wrap items-center justify-end gap-x-2 gap-y-1 border-accent/30 bg-accent-soft py-2 pr-2.5 pl-4">
        <Summary />
        <div className="flex flex-wrap items-center justify-end gap-2">
          {!isReadOnly && (
            <>
              <ErrorCount />
              <UndoButtons />
            </>
          )}
          {!isFixed && <CompareDraft />}
          {!isFixed && <ProposeDraft onAdded={saving.close} />}
          {!isReadOnly && (
            <Button variant="primary" isPending={saving.isPending} onPress={saving.save}>
              {t[store.draft.kind].save}
            </Button>
          )}
        </div>
      </div>
      {children}
    </div>
  );
}
