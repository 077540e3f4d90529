import type { ReactNode } from "react";
import { useFormat } from "../../../i18n/use-format.ts";

interface BeforeAndAfterProps {
  saved: number;
  /** Absent when nothing is compared. */
  draft: number | undefined;
  /** As a plain number if left out. */
  show?: (value: number) => string;
}

/** One figure, or the saved one and the draft's where they differ. */
export function BeforeAndAfter({ saved, draft = saved, show }: BeforeAndAfterProps): ReactNode {
  const { number } = useFormat();
  const [before, after] = [(show ?? number)(saved), (show ?? number)(draft)];
  if (before === after) return before;
  return (
    <span className="whitespace-nowrap">
      <span className="text-muted">{before} → </span>
      <span className="font-medium">{after}</span>
    </span>
  );
}
