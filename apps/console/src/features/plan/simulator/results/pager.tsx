import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { messages } from "./messages.ts";

interface PagerProps {
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

export function Pager({ offset, size, total, onChange }: PagerProps): ReactElement | null {
  const t = useMessages(messages);
  if (total <= size) return null;
  const end = Math.min(total, offset + size);
  return (
    <div className="sticky left-0 flex items-center justify-end gap-1 border-t px-3 py-1.5">
      <p aria-live="polite" className="mr-2 text-xs text-muted tabular-nums">
        {t.range(offset + 1, end, total)}
      </p>
      <IconButton
        size="sm"
        icon={ChevronLeft}
        label={t.previous}
        isDisabled={offset === 0}
        onPress={() => onChange(offset - size)}
      />
      <IconButton
        size="sm"
        icon={ChevronRight}
        label={t.next}
        isDisabled={end === total}
        onPress={() => onChange(end)}
      />
    </div>
  );
}

/** One page of a list that is all at hand, and its pager. */
export function usePage<Item>(items: readonly Item[], size = 10): [Item[], ReactElement] {
  const [wanted, setOffset] = useState(0);
  const offset = wanted < items.length ? wanted : 0;
  const pager = <Pager offset={offset} size={size} total={items.length} onChange={setOffset} />;
  return [items.slice(offset, offset + size), pager];
}
