import type { DragEvent } from "react";
import { cx } from "../../../../ui/cx.ts";
import { editTree, type TreeCommand } from "../model/edit-tree.ts";
import { type RuleDraft, treeHolding } from "../model/rule-draft.ts";
import { findPosition, groupItems, type NodeId } from "../model/tree.ts";
import { useCommand, useEditor, useEditorState } from "../state/editor-context.ts";
import type { Drop } from "../state/editor-store.ts";

interface DropZone {
  props: Record<"onDragEnter" | "onDragOver" | "onDrop", (event: DragEvent<HTMLElement>) => void>;
  /** Draws the line where the dragged node would land. */
  className: string | undefined;
}

function moveCommand(draft: RuleDraft, dragged: NodeId, id: NodeId, side: Drop["side"]): TreeCommand {
  const tree = draft[treeHolding(draft, id)];
  const beside = side === "inside" ? undefined : findPosition(tree, id);
  const to = beside
    ? { parent: beside.parent, index: beside.index + (side === "after" ? 1 : 0) }
    : { parent: id, index: groupItems(tree, id).length };
  return { do: "move", id: dragged, to };
}

/** `around` drops before or after the node, by the half that the pointer is in; `inside` at the end of a group. */
export function useDropZone(id: NodeId, where: "around" | "inside"): DropZone {
  const { store } = useEditor();
  const command = useCommand();
  const drop = useEditorState(({ drop }) =>
    drop?.id === id && (drop.side === "inside") === (where === "inside") ? drop : undefined,
  );

  function handle(event: DragEvent<HTMLElement>): void {
    const { dragged, drop: last } = store.state.getState();
    if (dragged === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const side = where === "inside" ? where : event.clientY <= top + height / 2 ? "before" : "after";
    const move = moveCommand(store.draft, dragged, id, side);
    if (event.type === "drop") {
      // The handle may be gone by the time that its own dragend is due.
      store.state.setState({ dragged: undefined, drop: undefined });
      command(move, "handle");
    } else if (last?.id !== id || last.side !== side) {
      const isRefused = "refused" in editTree(store.draft[treeHolding(store.draft, dragged)], move);
      store.state.setState({ drop: { id, side, isRefused } });
    }
  }

  const className =
    drop &&
    cx(
      "relative after:pointer-events-none after:absolute after:right-1 after:left-7 after:h-0.5 after:rounded-full",
      drop.side === "after" ? "after:bottom-0" : "after:top-0",
      drop.isRefused ? "after:bg-danger" : "after:bg-accent",
    );
  return { props: { onDragEnter: handle, onDragOver: handle, onDrop: handle }, className };
}
