import { type DragEvent, type KeyboardEvent, memo, type ReactElement, type ReactNode } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { messages } from "../messages.ts";
import type { TreeName } from "../model/rule-draft.ts";
import { findPosition, groupItems, type NodeId, pathToRoot } from "../model/tree.ts";
import { nodeField } from "../review/field-key.ts";
import { useCommand, useEditor } from "../state/editor-context.ts";

interface NodeProps {
  id: NodeId;
  of: "condition" | "group";
}

const STEPS: Partial<Record<string, -1 | 1>> = { ArrowUp: -1, ArrowDown: 1 };

/** Drag it, or press the up and down arrows on it. */
export const MoveHandle = memo(function MoveHandle({ tree, id, of }: NodeProps & { tree: TreeName }): ReactElement {
  const t = useMessages(messages);
  const { store, isReadOnly } = useEditor();
  const command = useCommand();
  if (isReadOnly) return <span className="w-6 shrink-0" />;

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    if (!command({ do: "step", id, by }, "handle")) return;
    const after = store.draft[tree];
    const position = findPosition(after, id);
    if (position === undefined) return;
    const announcement = t.moved(
      position.index + 1,
      groupItems(after, position.parent).length,
      pathToRoot(after, id).length - 1,
    );
    store.state.setState({ announcement });
  }

  function pickUp(event: DragEvent<HTMLElement>): void {
    const node = event.currentTarget.closest("[data-node]");
    const corner = node?.getBoundingClientRect();
    if (node && corner) event.dataTransfer.setDragImage(node, event.clientX - corner.left, event.clientY - corner.top);
    event.dataTransfer.effectAllowed = "move";
    event.dataTransfer.setData("application/x-usher-condition", String(id));
    store.state.setState({ dragged: id });
  }

  return (
    <button
      type="button"
      draggable
      data-field={nodeField(id, "handle")}
      aria-label={t[of].move}
      aria-keyshortcuts="ArrowUp ArrowDown"
      title={t.moveHint}
      onKeyDown={step}
      onDragStart={pickUp}
      onDragEnd={() => store.state.setState({ dragged: undefined, drop: undefined })}
      className="glyph glyph-move h-8 w-6 shrink-0 cursor-grab rounded-md -outline-offset-2 hover:bg-sunken"
    />
  );
});

export const NodeButtons = memo(function NodeButtons({ id, of }: NodeProps): ReactNode {
  const t = useMessages(messages);
  const { isReadOnly } = useEditor();
  const command = useCommand();
  const button = (edit: "duplicate" | "remove"): ReactElement => (
    <button
      type="button"
      aria-label={t[of][edit]}
      title={t[of][edit]}
      onClick={() => command({ do: edit, id })}
      className={`button button-ghost glyph glyph-${edit} size-7`}
    />
  );
  return (
    <span className="flex h-8 w-14 shrink-0 items-center">
      {!isReadOnly && button("duplicate")}
      {!isReadOnly && button("remove")}
    </span>
  );
});
