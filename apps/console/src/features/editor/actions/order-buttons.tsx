import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import type { NodeId } from "../draft/tree.ts";
import { messages } from "../messages.ts";
import { type FieldKey, keyOf } from "../review/field-key.ts";
import { useEditor } from "../state/editor-context.ts";

interface OrderButtonsProps {
  of: "Action" | "Server";
  id: NodeId;
  index: number;
  count: number;
  hasArrows: boolean;
  /** Where focus goes once the item is removed. */
  afterRemoval: FieldKey;
}

/** Up, down and remove, for an action or for a server in its list. */
export function OrderButtons({ of, id, index, count, hasArrows, afterRemoval }: OrderButtonsProps): ReactNode {
  const t = useMessages(messages);
  const { store, isReadOnly } = useEditor();
  if (isReadOnly) return null;
  const names = of === "Action" ? t.actionButtons : t.serverButtons;

  function step(by: -1 | 1): void {
    store.edit({ do: `step${of}`, id, by });
    // At the end of the list this arrow is disabled, so the other takes the focus.
    const isAtEnd = index + by === (by < 0 ? 0 : count - 1);
    store.focus(keyOf(id, by < 0 === isAtEnd ? "down" : "up"));
    store.state.setState({ announcement: t.movedTo(index + by + 1, count) });
  }

  function remove(): void {
    store.edit({ do: `remove${of}`, id });
    store.focus(afterRemoval);
  }

  return (
    <span className="flex h-8 shrink-0 items-center">
      {hasArrows && (
        <>
          <span data-field={keyOf(id, "up")} className="flex">
            <IconButton size="sm" icon={ArrowUp} label={names.up} isDisabled={index === 0} onPress={() => step(-1)} />
          </span>
          <span data-field={keyOf(id, "down")} className="flex">
            <IconButton
              size="sm"
              icon={ArrowDown}
              label={names.down}
              isDisabled={index === count - 1}
              onPress={() => step(1)}
            />
          </span>
        </>
      )}
      <IconButton size="sm" icon={X} label={names.remove} onPress={remove} />
    </span>
  );
}
