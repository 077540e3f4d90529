import type { SeatAdvice, WaitTarget } from "@usher/advice";
import { ChevronsUpDown } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { Slider, SliderThumb, SliderTrack } from "react-aria-components";
import { useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { SeatsPlot } from "./seats-plot.tsx";
import { WAIT_STOPS, waitHeight } from "./wait-scale.ts";

interface WaitCurveProps {
  advice: SeatAdvice;
  advised: number | undefined;
  target: WaitTarget;
  onDrag: (waitMs: number) => void;
  onDrop: (waitMs: number) => void;
}

export function WaitCurve({ advice, advised, target, onDrag, onDrop }: WaitCurveProps): ReactElement {
  const t = useMessages(messages);
  const { duration } = useFormat();
  const ticks = WAIT_STOPS.filter((_, at) => at % 2 === 0).map((ms) => ({
    at: waitHeight(ms),
    label: ms === 0 ? "0" : duration(ms),
  }));

  // The slider counts stops, which would be read out as bare numbers.
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.setAttribute("aria-valuetext", duration(target.waitMs)));

  return (
    <SeatsPlot
      label={t.curve}
      advice={advice}
      advised={advised}
      y={{ title: t.waitAxis(target.percentile), ticks }}
      read={({ waitMs }) => ({ y: waitHeight(waitMs), text: waitMs === null ? t.neverServed : duration(waitMs) })}
    >
      <Slider
        aria-label={t.targetFields.waitMs}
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
    </SeatsPlot>
  );
}
