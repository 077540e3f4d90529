import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type ReactElement, useCallback, useEffect, useRef, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Checkbox } from "../../../ui/checkbox.tsx";
import { cx } from "../../../ui/cx.ts";
import { ItemCells, type ItemContext } from "./item-cells.tsx";
import { itemKey, type ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";
import type { Selection } from "./use-selection.ts";

interface ItemsTableProps extends ItemContext {
  items: ListItem[];
  selection: Selection;
  /** The item to scroll to and mark, as after a save. */
  markedKey?: string;
}

const USUAL_ROW_PX = 48;

function Spacer({ height }: { height: number }): ReactElement | null {
  return height > 0 ? <tr aria-hidden className="max-lg:block" style={{ height }} /> : null;
}

/** Renders only the rows near the window. On a narrow screen each row wraps into a few lines. */
export function ItemsTable({ items, selection, markedKey, ...context }: ItemsTableProps): ReactElement {
  const t = useMessages(messages);
  const canSelect = useCan("editor") && items.some(({ meta }) => !meta.builtIn);
  const [body, setBody] = useState<HTMLElement | null>(null);
  const top = body ? Math.round(body.getBoundingClientRect().top + scrollY) : 0;
  const virtualizer = useWindowVirtualizer({
    count: items.length,
    estimateSize: () => USUAL_ROW_PX,
    getItemKey: useCallback((index: number) => itemKey(items[index] as ListItem), [items]),
    scrollMargin: top,
    overscan: 8,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();

  const markedIndex = markedKey ? items.findIndex((item) => itemKey(item) === markedKey) : -1;
  const markedVersion = items[markedIndex]?.meta.version;
  const scrolledAtVersion = useRef<number>(undefined);
  useEffect(() => {
    if (!body || markedVersion === undefined || markedVersion === scrolledAtVersion.current) return;
    scrolledAtVersion.current = markedVersion;
    virtualizer.scrollToIndex(markedIndex, { align: "center" });
  }, [body, markedIndex, markedVersion, virtualizer]);

  return (
    <div className="card overflow-clip [overflow-anchor:none]">
      <table
        aria-label={t.list}
        aria-rowcount={items.length + 1}
        className="data-table table-fixed max-lg:block max-lg:**:[td,th]:p-0"
      >
        <thead className="z-10 bg-surface shadow-[0_1px_var(--color-line)] max-lg:block lg:sticky lg:top-12">
          <tr
            aria-rowindex={1}
            className={cx("max-lg:block max-lg:*:not-first:sr-only", canSelect && "max-lg:px-3 max-lg:py-1.5")}
          >
            <th className={canSelect ? "pr-0 max-lg:block lg:w-10" : "w-0 p-0"}>
              {canSelect ? (
                <Checkbox
                  isSelected={selection.isAll}
                  isIndeterminate={selection.items.length > 0 && !selection.isAll}
                  onChange={selection.setAll}
                >
                  <span className="lg:sr-only">{t.selectAll}</span>
                </Checkbox>
              ) : (
                <span className="sr-only">{t.selection}</span>
              )}
            </th>
            <th className="w-11">
              <span className="sr-only">{t.enabled}</span>
            </th>
            <th className="w-[21%]">{t.ruleId}</th>
            <th className="w-18 text-right">{t.priority}</th>
            <th className="w-24">{t.status}</th>
            <th className="w-30">{t.action}</th>
            <th>{t.sentence}</th>
            {context.activity && <th className="w-44">{t.lastWeek}</th>}
            <th className="w-12">
              <span className="sr-only">{t.more}</span>
            </th>
          </tr>
        </thead>
        <tbody ref={setBody} className="max-lg:block">
          <Spacer height={(rows[0]?.start ?? top) - top} />
          {rows.map(({ key, index }) => {
            const item = items[index] as ListItem;
            return (
              <tr
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                aria-rowindex={index + 2}
                aria-current={index === markedIndex || undefined}
                className="flex-wrap items-center gap-x-3 gap-y-1 first:border-t-0 hover:bg-canvas aria-[current]:bg-accent-soft max-lg:flex max-lg:px-3 max-lg:py-2 lg:h-11"
              >
                <ItemCells
                  item={item}
                  isSelected={selection.has(item)}
                  onSelect={canSelect ? selection.set : undefined}
                  {...context}
                />
              </tr>
            );
          })}
          <Spacer height={virtualizer.getTotalSize() + top - (rows.at(-1)?.end ?? top)} />
        </tbody>
      </table>
    </div>
  );
}
