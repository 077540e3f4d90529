import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../ui/use-format.ts";
import type { ItemActivity } from "./activity.ts";
import { messages } from "./messages.ts";

const CHART_HEIGHT = 20;
const DAY_WIDTH = 5;

export function ActivitySummary({ activity }: { activity: ItemActivity | undefined }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  if (!activity) return <span className="text-xs text-muted">{t.neverFired}</span>;

  const { matched, decided, lastMatchedAt, daily } = activity;
  const busiest = Math.max(1, ...daily);
  const bars = daily.map((count, day) => ({
    x: day * DAY_WIDTH,
    // A day with any match must not look like one with none.
    height: count === 0 ? 1 : Math.max(3, (count / busiest) * CHART_HEIGHT),
    className: count === 0 ? "fill-line-strong" : "fill-series-1",
  }));
  const perDay = t.matchesPerDay(daily.map((count) => format.number(count)));
  return (
    <div
      className="flex items-center gap-2"
      title={lastMatchedAt ? `${perDay}\n${t.lastMatched(format.dateTime(lastMatchedAt))}` : perDay}
    >
      <svg role="img" aria-label={perDay} width={daily.length * DAY_WIDTH} height={CHART_HEIGHT} className="shrink-0">
        {bars.map((bar) => (
          <rect key={bar.x} {...bar} y={CHART_HEIGHT - bar.height} width={DAY_WIDTH - 1} />
        ))}
      </svg>
      <p className="flex gap-x-2 text-xs tabular-nums lg:flex-col">
        <span>{t.matched(format.number(matched))}</span>
        <span className="text-muted">{t.decided(format.number(decided))}</span>
      </p>
    </div>
  );
}
