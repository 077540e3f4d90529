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

export function useSelection(shown: readonly ListItem[]): Selection {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const selectable = useMemo(() => shown.filter(({ meta }) => !meta.builtIn), [shown]);
  const items = useMemo(() => selectable.filter((item) => keys.has(itemKey(item))), [selectable, keys]);
  const set = useCallback((item: ListItem, isSelected: boolean) => {
    const key = itemKey(item);
    setKeys((old) => new Set(isSelected ? [...old, key] : [...old].filter((other) => other !== key)));
  }, []);
  return {
    items,
    isAll: items.length > 0 && items.length === selectable.length,
    has: (item) => keys.has(itemKey(item)),
    set,
    setAll: (isSelected) => setKeys(new Set(isSelected ? selectable.map(itemKey) : [])),
  };
}
