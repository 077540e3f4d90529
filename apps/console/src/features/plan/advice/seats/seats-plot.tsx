import { type CurvePoint, readableCurve, type SeatAdvice } from "@usher/advice";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { type Axis, linearScale, Plot, placed } from "../plot.tsx";
import { messages } from "./messages.ts";

interface SeatsPlotProps {
  label: string;
  advice: Pick<SeatAdvice, "curve" | "today">;
  /** The seats advised, once they are known. */
  advised: number | undefined;
  y: Axis;
  /** A point's height from 0 to 1, and its value in words. */
  read: (point: CurvePoint) => { y: number; text: string };
  /** The target's line. */
  children: ReactNode;
}

/** One figure against the number of seats. */
export function SeatsPlot({ label, advice, advised, y, read, children }: SeatsPlotProps): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const shown = readableCurve(advice);
  const scale = linearScale(shown[0]?.seats ?? 0, shown.at(-1)?.seats ?? 1, 1);
  const points = shown.map((point) => ({ seats: point.seats, x: scale.at(point.seats), ...read(point) }));
  const x = { title: t.seatsAxis, ticks: scale.values.map((seats) => ({ at: scale.at(seats), label: number(seats) })) };
  const todayAt = scale.at(advice.today);
  return (
    <Plot label={label} x={x} y={y}>
      <div style={placed({ x: todayAt })} className="absolute h-full border-l border-muted">
        <span
          className={cx(
            "absolute bottom-full pb-0.5 font-medium whitespace-nowrap text-ink",
            todayAt > 0.5 && "right-0",
          )}
        >
          {t.todayMark(number(advice.today))}
        </span>
      </div>
      <svg aria-hidden viewBox="0 0 1 1" preserveAspectRatio="none" className="absolute size-full overflow-visible">
        <polyline
          points={points.map(({ x, y }) => `${x},${1 - y}`).join(" ")}
          vectorEffect="non-scaling-stroke"
          className="fill-none stroke-series-1 stroke-2"
        />
      </svg>
      {children}
      {points.map(({ seats, text, x, y }) => (
        <span
          key={seats}
          title={`${t.seatCount(seats)}: ${text}`}
          style={placed({ x, y })}
          className={cx(
            "absolute -translate-1/2 rounded-full",
            seats === advised ? "size-3.5 bg-success ring-2 ring-surface" : "size-2 bg-series-1",
          )}
        />
      ))}
    </Plot>
  );
}
