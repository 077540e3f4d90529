import { type ReactElement, useEffect, useRef, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { messages } from "../messages.ts";
import type { TreeName } from "../model/rule-draft.ts";
import { isGroup, isLarge, type NodeId, subtreeIds, type Tree } from "../model/tree.ts";
import { nodeField } from "../review/field-key.ts";
import { useEditor, useEditorState } from "../state/editor-context.ts";

const ITEMS_IN_A_CHUNK = 5;
const NEAR = "100px";
const ROW_PX = 38;
const GROUP_PX = 90;

export function inChunks(items: readonly NodeId[]): { start: number; items: readonly NodeId[] }[] {
  return Array.from({ length: Math.ceil(items.length / ITEMS_IN_A_CHUNK) }, (_, index) => {
    const start = index * ITEMS_IN_A_CHUNK;
    return { start, items: items.slice(start, start + ITEMS_IN_A_CHUNK) };
  });
}

function estimateHeight(tree: Tree, items: readonly NodeId[]): number {
  return items
    .flatMap((id) => subtreeIds(tree, id))
    .reduce((sum, id) => sum + (isGroup(tree, id) ? GROUP_PX : ROW_PX), 0);
}

interface RowChunkProps {
  tree: TreeName;
  items: readonly NodeId[];
  /** It is drawn with its group, and waits for nothing. */
  isFirst?: boolean;
  renderItem: (id: NodeId) => ReactElement;
}

/** A run of a group's items. In a large tree it is an empty box until it nears the screen or is asked for. */
export function RowChunk({ tree, items, isFirst, renderItem }: RowChunkProps): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const box = useRef<HTMLDivElement>(null);
  const isLazy = isLarge(store.draft[tree]);
  const [isAwake, setAwake] = useState(isFirst || !isLazy);
  const isWanted = useEditorState(
    ({ focus }) => !isAwake && focus !== undefined && items.some((id) => focus.inside.has(id)),
  );
  if (isWanted && !isAwake) setAwake(true);

  useEffect(() => {
    if (isAwake || box.current === null) return;
    const observer = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && setAwake(true), {
      rootMargin: NEAR,
      scrollMargin: NEAR,
    } as IntersectionObserverInit);
    observer.observe(box.current);
    return () => observer.disconnect();
  }, [isAwake]);

  const height = estimateHeight(store.draft[tree], items);
  if (isAwake) {
    // The browser neither lays out nor paints a chunk that has scrolled well out of view, and a key repaints one item.
    const skipsOffScreen = { contentVisibility: "auto", containIntrinsicHeight: `auto ${height}px` } as const;
    return (
      <div className={isLazy ? "*:contain-paint" : undefined} style={isLazy ? skipsOffScreen : undefined}>
        {items.map(renderItem)}
      </div>
    );
  }
  return (
    <div ref={box} style={{ height }}>
      <button type="button" className="sr-only" onFocus={() => store.focus(nodeField(items[0] as NodeId, "first"))}>
        {t.moreConditions}
      </button>
    </div>
  );
}
