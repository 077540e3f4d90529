import type { ReactNode } from "react";
import { useFormat } from "../../../../ui/use-format.ts";

interface BeforeAndAfterProps<Value> {
  saved: Value;
  /** Absent when nothing is compared. */
  draft: Value | undefined;
  /** As a plain number if left out. */
  show?: (value: Value) => string;
}

/** One figure, or the saved one and the draft's where they differ. */
export function BeforeAndAfter<Value extends number | null>(props: BeforeAndAfterProps<Value>): ReactNode {
  const { number } = useFormat();
  const { saved, draft = saved, show = (value) => number(value ?? 0) } = props;
  const [before, after] = [show(saved), show(draft)];
  if (before === after) return before;
  return (
    <span className="whitespace-nowrap">
      <span className="text-muted">{before} → </span>
      <span className="font-medium">{after}</span>
    </span>
  );
}
