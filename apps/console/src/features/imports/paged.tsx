import { type ReactElement, type ReactNode, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { messages } from "./messages.ts";

interface PagedProps<Item> {
  items: readonly Item[];
  first?: number;
  children: (shown: Item[]) => ReactNode;
}

const PAGE = 100;

/** A report can have thousands of features; only the rows that someone asks for are rendered. */
export function Paged<Item>({ items, first = PAGE, children }: PagedProps<Item>): ReactElement {
  const t = useMessages(messages);
  const [shown, setShown] = useState(first);
  return (
    <>
      {children(items.slice(0, shown))}
      {items.length > shown && (
        <Button size="sm" variant="ghost" className="self-start" onPress={() => setShown(shown + PAGE)}>
          {t.showMore(items.length - shown)}
        </Button>
      )}
    </>
  );
}
