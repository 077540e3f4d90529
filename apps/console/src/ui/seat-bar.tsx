import type { ReactElement } from "react";
import { useMessages } from "../i18n/locale.ts";
import { cx } from "./cx.ts";
import { messages } from "./messages.ts";

interface SeatBarProps {
  total: number;
  /** Seats checked out. */
  consumed: number;
  /** Seats admitted and not yet checked out. */
  reserved?: number;
  /** Seats that a dry run adds. */
  added?: number;
  addedColour?: string;
  /** Thresholds and limits, in seats. */
  marks?: readonly { seats: number; label: string }[];
  healthy?: boolean;
  size?: "sm" | "md";
  className?: string;
}

export function SeatBar({
  total,
  consumed,
  reserved = 0,
  added,
  addedColour,
  marks = [],
  healthy = true,
  size,
  className,
}: SeatBarProps): ReactElement {
  const t = useMessages(messages);
  const used = consumed + reserved + (added ?? 0);
  const share = (seats: number): string => `${Math.min(100, (seats * 100) / Math.max(total, used, 1))}%`;
  // Where seats are added, those already in use recede.
  const base = healthy && added === undefined ? "bg-series-1" : "bg-series-6/60";
  return (
    <div
      role="img"
      aria-label={[t.seatsInUse(used, total), ...marks.map(({ label }) => label)].join(", ")}
      className={cx("relative min-w-12", className)}
    >
      <div
        className={cx(
          "flex overflow-hidden rounded-xs bg-line *:transition-[width]",
          size === "sm" ? "h-1.5" : "h-2.5",
        )}
      >
        <div className={base} style={{ width: share(consumed) }} />
        <div className={cx(base, "opacity-50")} style={{ width: share(reserved) }} />
        <div className="bg-series-1" style={{ width: share(added ?? 0), background: addedColour }} />
      </div>
      {marks.map(({ seats, label }) => (
        <div
          key={label}
          title={label}
          className="absolute -inset-y-1 -ml-px w-0.5 rounded-full bg-ink"
          style={{ left: share(seats) }}
        />
      ))}
    </div>
  );
}
