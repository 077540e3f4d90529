import { useCallback, useMemo, useState } from "react";
import { itemKey, type ListItem } from "./list-items.ts";

export interface Selection {
  /** Only those that the list shows, so that nothing is changed unseen. */
  items: ListItem[];
  isAll: boolean;
  has(item: ListItem): boolean;
  set(item: ListItem, isSelected: boolean): void;
  setAll(isSelected: boolean): void;
}

/** Select all takes only what the search `found`, though more may be `shown`. */
export function useSelection(shown: readonly ListItem[], found: readonly ListItem[]): Selection {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const selectable = useMemo(() => found.filter(({ meta }) => !meta.builtIn), [found]);
  const items = useMemo(() => shown.filter((item) => keys.has(itemKey(item))), [shown, keys]);
  const set = useCallback((item: ListItem, isSelected: boolean) => {
    const key = itemKey(item);
    setKeys((old) => new Set(isSelected ? [...old, key] : [...old].filter((other) => other !== key)));
  }, []);
  return {
    items,
    isAll: items.length > 0 && selectable.every((item) => keys.has(itemKey(item))),
    has: (item) => keys.has(itemKey(item)),
    set,
    setAll: (isSelected) => setKeys(new Set(isSelected ? selectable.map(itemKey) : [])),
  };
}
