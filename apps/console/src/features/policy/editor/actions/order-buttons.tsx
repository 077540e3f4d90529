import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import type { UseFieldArrayReturn } from "react-hook-form";
import { useMessages } from "../../../../i18n/locale.ts";
import { IconButton } from "../../../../ui/icon-button.tsx";
import type { ActionName } from "../form/use-field.ts";
import { messages } from "../messages.ts";
import { useEditor } from "../state/editor-context.ts";

interface OrderButtonsProps {
  name: "actions" | `${ActionName}.servers`;
  list: Pick<UseFieldArrayReturn, "move" | "remove"> & { fields: readonly unknown[] };
  index: number;
  hasArrows: boolean;
}

/** Up, down and remove, for an action or for a server in its list. */
export function OrderButtons({ name, list, index, hasArrows }: OrderButtonsProps): ReactNode {
  const t = useMessages(messages);
  const { store, isReadOnly } = useEditor();
  if (isReadOnly) return null;
  const names = name === "actions" ? t.actionButtons : t.serverButtons;
  const count = list.fields.length;

  function step(by: -1 | 1): void {
    list.move(index, index + by);
    // At the end of the list this arrow is disabled, so the other takes the focus.
    const isAtEnd = index + by === (by < 0 ? 0 : count - 1);
    store.focus(`${name}.${index + by}.${by < 0 === isAtEnd ? "down" : "up"}`);
    store.state.setState({ announcement: t.movedTo(index + by + 1, count) });
  }

  function remove(): void {
    list.remove(index);
    store.focus(`${name}.root`);
  }

  return (
    <span className="flex h-8 shrink-0 items-center">
      {hasArrows && (
        <>
          <span data-field={`${name}.${index}.up`} className="flex">
            <IconButton size="sm" icon={ArrowUp} label={names.up} isDisabled={index === 0} onPress={() => step(-1)} />
          </span>
          <span data-field={`${name}.${index}.down`} className="flex">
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
