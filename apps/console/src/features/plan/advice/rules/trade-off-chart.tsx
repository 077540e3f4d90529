import type { Suggestion } from "@usher/advice";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import type { Figures } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { linearScale, Plot, type PlotPoint, placed } from "../plot.tsx";
import { messages } from "./messages.ts";

interface TradeOffChartProps {
  before: Figures;
  suggestions: Suggestion[];
  onSelect: (position: number) => void;
}

export const NUMBER_MARK =
  "flex size-6 shrink-0 items-center justify-center rounded-full bg-accent-solid text-xs font-semibold text-on-solid";

/** So that the ticks are round seconds, minutes, hours or days. */
const TIME_UNITS_MS = [DAY_MS, HOUR_MS, MINUTE_MS];

export function TradeOffChart({ before, suggestions, onSelect }: TradeOffChartProps): ReactElement {
  const t = useMessages(messages);
  const { number, duration } = useFormat();
  const all = [before, ...suggestions.map(({ after }) => after)];
  const longest = Math.max(...all.map(({ meanWaitMs }) => meanWaitMs));
  const unitMs = TIME_UNITS_MS.find((ms) => longest >= ms) ?? 1000;
  const waits = linearScale(0, longest / unitMs, 0.5);
  const costs = linearScale(0, Math.max(...all.map(({ cost }) => cost)));
  const pointOf = ({ meanWaitMs, cost }: Figures): PlotPoint => ({
    x: waits.at(meanWaitMs / unitMs),
    y: costs.at(cost),
  });
  const x = {
    title: t.meanWait,
    ticks: waits.values.map((units) => ({ at: waits.at(units), label: duration(units * unitMs) })),
  };
  const y = { title: t.cost, ticks: costs.values.map((cost) => ({ at: costs.at(cost), label: number(cost) })) };
  const today = pointOf(before);

  return (
    <Plot label={t.chart} x={x} y={y}>
      <span style={placed(today)} className="absolute size-3 -translate-1/2 rotate-45 bg-series-3" />
      <span
        style={placed(today)}
        className={cx(
          "absolute -translate-y-full px-2.5 font-medium whitespace-nowrap text-ink",
          today.x > 0.5 && "-translate-x-full",
        )}
      >
        {t.today}
      </span>
      {suggestions.map(({ title, after }, position) => (
        <button
          key={position}
          type="button"
          title={title}
          aria-label={`${position + 1}: ${title}`}
          style={placed(pointOf(after))}
          className={cx(
            NUMBER_MARK,
            "absolute -translate-1/2 cursor-pointer ring-2 ring-surface hover:z-10 focus:z-10",
          )}
          onClick={() => onSelect(position)}
        >
          {position + 1}
        </button>
      ))}
    </Plot>
  );
}
