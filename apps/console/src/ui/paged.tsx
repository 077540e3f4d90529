import { type ReactElement, type ReactNode, useState } from "react";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { messages } from "./messages.ts";

interface PagedProps<Item> {
  items: readonly Item[];
  first?: number;
  children: (shown: Item[]) => ReactNode;
}

const PAGE = 100;

/** Of a list that may run to thousands, renders only as much as someone asks for. */
export function Paged<Item>({ items, first = PAGE, children }: PagedProps<Item>): ReactElement {
  const t = useMessages(messages);
  const [shown, setShown] = useState(first);
  return (
    <>
      {children(items.slice(0, shown))}
      {items.length > shown && (
        <Button size="sm" variant="ghost" className="m-1 self-start" onPress={() => setShown(shown + PAGE)}>
          {t.showMore(Math.min(PAGE, items.length - shown))}
        </Button>
      )}
    </>
  );
}
