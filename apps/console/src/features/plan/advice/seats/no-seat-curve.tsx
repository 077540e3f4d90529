import { type CurvePoint, readableCurve, type SeatAdvice, type WaitTarget } from "@usher/advice";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { linearScale, placed } from "../plot.tsx";
import { messages } from "./messages.ts";
import { SeatsPlot } from "./seats-plot.tsx";

interface NoSeatCurveProps {
  advice: SeatAdvice;
  advised: number | undefined;
  target: WaitTarget;
}

/** Higher shares are drawn at the top, so that those near the target can be told apart. */
const MOST_PERCENT = 40;

/** The share that would find no seat at once: of the desktops or, in a pool that has none, of the jobs. */
export function NoSeatCurve({ advice, advised, target }: NoSeatCurveProps): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const who = advice.curve.some(({ pool }) => pool.outside.requests > 0) ? "desktops" : "jobs";
  const percentAt = ({ pool: { outside, jobs } }: CurvePoint): number =>
    100 *
    (who === "desktops" ? outside.foundNoSeat / outside.requests : (jobs.waited + jobs.neverStarted) / jobs.asked);
  const allowed = 100 - target.desktopPercentile;
  const highest = Math.max(allowed, ...readableCurve(advice).map(percentAt));
  const scale = linearScale(0, who === "desktops" ? Math.min(MOST_PERCENT, highest) : highest, 0.5);
  const show = (percent: number): string => `${number(percent, 1)}%`;
  const ticks = scale.values.map((percent) => ({ at: scale.at(percent), label: show(percent) }));
  return (
    <SeatsPlot
      label={t.noSeatCurve}
      advice={advice}
      advised={advised}
      y={{ title: t.noSeatAxis[who], ticks }}
      read={(point) => ({ y: Math.min(1, scale.at(percentAt(point))), text: show(percentAt(point)) })}
    >
      {who === "desktops" && (
        <div
          style={placed({ y: scale.at(allowed) })}
          className="absolute w-full border-t-2 border-dashed border-series-3"
        >
          <span className="absolute right-8 bottom-1.5 font-medium text-ink">{t.targetMark(show(allowed))}</span>
        </div>
      )}
    </SeatsPlot>
  );
}
