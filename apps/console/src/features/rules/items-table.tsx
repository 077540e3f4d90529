import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type ReactElement, useCallback, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { ItemCells, type ItemContext } from "./item-cells.tsx";
import { keyOf, type ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";

const USUAL_ROW_PX = 48;

function Spacer({ height }: { height: number }): ReactElement | null {
  return height > 0 ? <tr aria-hidden style={{ height }} /> : null;
}

/** Renders only the rows near the window. */
export function ItemsTable({ items, ...context }: ItemContext & { items: ListItem[] }): ReactElement {
  const t = useMessages(messages);
  const [body, setBody] = useState<HTMLElement | null>(null);
  const top = body ? Math.round(body.getBoundingClientRect().top + scrollY) : 0;
  const virtualizer = useWindowVirtualizer({
    count: items.length,
    estimateSize: () => USUAL_ROW_PX,
    getItemKey: useCallback((index: number) => keyOf(items[index] as ListItem), [items]),
    scrollMargin: top,
    overscan: 8,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();

  return (
    <div className="card overflow-clip [overflow-anchor:none]">
      <table
        aria-label={t.list}
        aria-rowcount={items.length + 1}
        className="data-table table-fixed max-lg:**:[td,th]:not-first:px-2"
      >
        <thead className="sticky top-12 z-10 bg-surface shadow-[0_1px_var(--color-line)]">
          <tr aria-rowindex={1}>
            <th className="w-12">
              <span className="sr-only">{t.enabled}</span>
            </th>
            <th className="w-[20%] lg:w-[24%]">{t.ruleId}</th>
            <th className="w-15 text-right lg:w-20">{t.priority}</th>
            <th className="w-21 lg:w-26">{t.status}</th>
            <th className="w-23 lg:w-32">{t.action}</th>
            <th>{t.sentence}</th>
            <th className="w-12">
              <span className="sr-only">{t.more}</span>
            </th>
          </tr>
        </thead>
        <tbody ref={setBody}>
          <Spacer height={(rows[0]?.start ?? top) - top} />
          {rows.map(({ key, index }) => (
            <tr
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-rowindex={index + 2}
              className="h-11 first:border-t-0 hover:bg-canvas"
            >
              <ItemCells item={items[index] as ListItem} {...context} />
            </tr>
          ))}
          <Spacer height={virtualizer.getTotalSize() + top - (rows.at(-1)?.end ?? top)} />
        </tbody>
      </table>
    </div>
  );
}
