import { type CurvePoint, readableCurve, type WaitTarget } from "@usher/advice";
import { ChevronsUpDown } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { Slider, SliderThumb, SliderTrack } from "react-aria-components";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { cx } from "../../../ui/cx.ts";
import { linearScale, Plot, placed } from "../plot.tsx";
import { messages } from "./messages.ts";
import { WAIT_STOPS, waitHeight } from "./wait-scale.ts";

interface SeatCurveProps {
  curve: CurvePoint[];
  today: number;
  /** The fewest that meet the target, once that is known. */
  needed: number | undefined;
  target: WaitTarget;
  onDrag: (waitMs: number) => void;
  onDrop: (waitMs: number) => void;
}

export function SeatCurve({ curve, today, needed, target, onDrag, onDrop }: SeatCurveProps): ReactElement {
  const t = useMessages(messages);
  const { number, duration } = useFormat();
  const shown = readableCurve({ curve, today });
  const scale = linearScale(shown[0]?.seats ?? 0, shown.at(-1)?.seats ?? 1, 1);
  const points = shown.map((point) => ({ ...point, x: scale.at(point.seats), y: waitHeight(point.waitMs) }));
  const x = { title: t.seatsAxis, ticks: scale.values.map((seats) => ({ at: scale.at(seats), label: number(seats) })) };
  const ticks = WAIT_STOPS.filter((_, at) => at % 2 === 0).map((ms) => ({
    at: waitHeight(ms),
    label: ms === 0 ? "0" : duration(ms),
  }));
  const todayAt = scale.at(today);

  // The slider counts stops, which would be read out as bare numbers.
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.setAttribute("aria-valuetext", duration(target.waitMs)));

  return (
    <Plot label={t.curve} x={x} y={{ title: t.waitAxis(target.percentile), ticks }}>
      <div style={placed({ x: todayAt })} className="absolute h-full border-l border-muted">
        <span
          className={cx(
            "absolute bottom-full pb-0.5 font-medium whitespace-nowrap text-ink",
            todayAt > 0.5 && "right-0",
          )}
        >
          {t.todayMark(number(today))}
        </span>
      </div>
      <svg aria-hidden viewBox="0 0 1 1" preserveAspectRatio="none" className="absolute size-full overflow-visible">
        <polyline
          points={points.map(({ x, y }) => `${x},${1 - y}`).join(" ")}
          vectorEffect="non-scaling-stroke"
          className="fill-none stroke-series-1 stroke-2"
        />
      </svg>
      <Slider
        aria-label={t.targetWait}
        orientation="vertical"
        maxValue={WAIT_STOPS.length - 1}
        value={WAIT_STOPS.indexOf(target.waitMs)}
        onChange={(stop) => onDrag(WAIT_STOPS[stop] as number)}
        onChangeEnd={(stop) => onDrop(WAIT_STOPS[stop] as number)}
        className="pointer-events-none absolute inset-0"
      >
        <SliderTrack className="size-full">
          <SliderThumb
            inputRef={input}
            className="pointer-events-auto left-1/2 flex h-7 w-full cursor-ns-resize items-center rounded-md"
          >
            <span className="flex-1 border-t-2 border-dashed border-series-3" />
            {/* Above the line, since the curve ends on or below it. Above the plot it would cover today's mark. */}
            <span
              className={cx(
                "absolute right-8 flex items-center gap-1 rounded-full border border-series-3 bg-surface py-0.5 pr-1 pl-2 font-medium text-ink",
                target.waitMs === WAIT_STOPS.at(-1) ? "top-1/2 mt-1.5" : "bottom-1/2 mb-1.5",
              )}
            >
              {t.targetMark(duration(target.waitMs))}
              <ChevronsUpDown />
            </span>
          </SliderThumb>
        </SliderTrack>
      </Slider>
      {points.map(({ seats, waitMs, x, y }) => (
        <span
          key={seats}
          title={`${t.seatCount(seats)}: ${waitMs === null ? t.neverServed : duration(waitMs)}`}
          style={placed({ x, y })}
          className={cx(
            "absolute -translate-1/2 rounded-full",
            seats === needed ? "size-3.5 bg-success ring-2 ring-surface" : "size-2 bg-series-1",
          )}
        />
      ))}
    </Plot>
  );
}
