import type { Reservation, Rule } from "@usher/engine";
import { memo, type ReactElement, useCallback, useMemo } from "react";
import { DryRunPanel } from "../dry-run/dry-run-panel.tsx";
import type { ConditionResults } from "../explanation/condition-result.ts";
import { useEditor, useEditorState } from "./state/editor-context.ts";

type Trial = { rule: Rule } | { reservation: Reservation };

/** The draft as the dry run, the analysis and the comparison take it; nothing while it has errors. */
export function useTrial(): Trial | undefined {
  const triable = useEditorState(({ review }) => review.triable);
  return useMemo(() => triable && ("then" in triable ? { rule: triable } : { reservation: triable }), [triable]);
}

/** What the draft would do, beside the form. */
export const Trials = memo(function Trials({ replaces }: { replaces: string | undefined }): ReactElement {
  const { store } = useEditor();
  const draft = useTrial();
  const showResults = useCallback((results: ConditionResults | undefined): void => store.showResults(results), [store]);
  return (
    <div data-own-undo className="flex min-w-0 flex-col gap-4 min-[1180px]:row-span-2">
      <DryRunPanel draft={draft} replaces={replaces} onConditions={showResults} />
    </div>
  );
});
