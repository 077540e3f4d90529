import { memo, type ReactElement, type ReactNode } from "react";
import { cx } from "../../../../ui/cx.ts";
import { type Comparison, settled } from "../model/comparison.ts";
import type { NodeId } from "../model/tree.ts";
import { nodeField } from "../review/field-key.ts";
import { useEditor, useEditorState } from "../state/editor-context.ts";

/** How many of the history's jobs the condition matches. Its room is kept, so that nothing shifts. */
export const CountMark = memo(function CountMark({ id }: { id: NodeId }): ReactElement {
  const count = useEditorState(({ counts }) => counts?.byNode.get(id));
  return (
    <span
      title={count?.label}
      className={cx(
        "h-8 w-14 shrink-0 text-right text-xs leading-8 whitespace-nowrap tabular-nums @max-xl:empty:hidden in-data-recounting:blur-[3px]",
        count?.isNone ? "font-semibold text-warning" : "text-muted",
      )}
    >
      {count && (
        <span role="note" aria-label={count.label}>
          {count.text}
        </span>
      )}
    </span>
  );
});

/** The names in the comparison that no job had, once the keys have stopped. */
export function useUnseenNames(id: NodeId, comparison: Comparison | undefined): ReactNode {
  const { store, isReadOnly } = useEditor();
  const unseen = useEditorState(({ counts, review }) =>
    counts && [counts.tree, review.draft.when].every(({ nodes }) => nodes.get(id) === comparison)
      ? counts.byNode.get(id)?.unseen
      : undefined,
  );
  if (comparison === undefined || !unseen?.length) return undefined;

  function correct(typed: string, meant: string | undefined): void {
    const now = settled(comparison as Comparison);
    const value = Array.isArray(now.value)
      ? [...new Set(now.value.map((each) => (each === typed ? meant : each)))]
      : meant;
    store.run({ do: "compare", id, comparison: { ...now, value } });
    store.focus(nodeField(id, "value"));
  }

  return unseen.map(({ value, nearMiss, message, fixLabel }) => (
    <span key={value} className="block">
      {message}{" "}
      {fixLabel && !isReadOnly && (
        <button type="button" className="link font-medium" onClick={() => correct(value, nearMiss)}>
          {fixLabel}
        </button>
      )}
    </span>
  ));
}
