import type { Notes } from "../form/notes.tsx";
import type { Comparison } from "../model/comparison.ts";
import type { TreeName } from "../model/rule-draft.ts";
import type { NodeId } from "../model/tree.ts";
import type { FieldKey } from "../review/field-key.ts";
import { useDraftPart, useEditor } from "../state/editor-context.ts";

/** What the control of each type of value is given. */
export interface ValueProps extends Notes {
  comparison: Comparison;
  field: FieldKey;
  onChange: (change: Partial<Comparison>) => void;
}

/** Undefined for the moment between a row's removal and its leaving the page. */
export function useComparison<Part>(
  tree: TreeName,
  id: NodeId,
  select: (comparison: Comparison) => Part,
): Part | undefined {
  return useDraftPart((draft) => {
    const node = draft[tree].nodes.get(id);
    return node?.type === "compare" ? select(node) : undefined;
  });
}

/** Changes the comparison as it is now, not as it was rendered: one event may change it twice. */
export function useUpdate(
  tree: TreeName,
  id: NodeId,
): (change: (comparison: Comparison) => Comparison, typingIn?: FieldKey) => void {
  const { store } = useEditor();
  return (change, typingIn) => {
    const node = store.draft[tree].nodes.get(id);
    if (node?.type === "compare") store.run({ do: "compare", id, comparison: change(node) }, typingIn);
  };
}
