import { type Outage, timelineFor } from "@usher/simulator";
import { X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Slider, SliderThumb, SliderTrack } from "react-aria-components";
import type { WorkloadInfo } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";

interface OutageTimelineProps {
  workload: WorkloadInfo;
  outages: Outage[];
  onChange: (outages: Outage[]) => void;
}

const THUMB =
  "top-1/2 h-5 w-2.5 cursor-ew-resize rounded-sm border border-danger-solid bg-surface data-focus-visible:outline-2 data-focus-visible:outline-accent";

/** Each outage as a bar along the workload, with ends to drag. */
export function OutageTimeline({ workload, outages, onChange }: OutageTimelineProps): ReactElement {
  const t = useMessages(messages);
  return (
    <ul aria-label={t.outages} className="py-2 pr-3 pl-4">
      {outages.map((outage, position) => (
        <Lane
          key={position}
          workload={workload}
          outage={outage}
          onMove={(moved) => onChange(outages.with(position, moved))}
          onRemove={() => onChange(outages.toSpliced(position, 1))}
        />
      ))}
    </ul>
  );
}

interface LaneProps {
  workload: WorkloadInfo;
  outage: Outage;
  onMove: (outage: Outage) => void;
  onRemove: () => void;
}

function Lane({ workload, outage, onMove, onRemove }: LaneProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const [dragged, setDragged] = useState<Outage>();
  const { stepMs, points } = timelineFor(workload.spanMs);
  const endMs = stepMs * points;
  const { server, fromMs, toMs } = dragged ?? outage;
  const timeAt = (ms: number): string => format.dateTime(Date.parse(workload.start) + ms);

  /** The slider rounds both ends to its steps; the end that was not moved keeps its exact time. */
  function outageAt([from = 0, to = endMs]: number[]): Outage {
    const kept = (ms: number, exact: number): number => (Math.abs(ms - exact) <= stepMs / 2 ? exact : ms);
    const begins = Math.min(kept(from, outage.fromMs), endMs - stepMs);
    const ends = kept(to, outage.toMs ?? endMs);
    return { server, fromMs: begins, toMs: ends >= endMs ? undefined : ends > begins ? ends : begins + stepMs };
  }

  function drop(ends: number[]): void {
    setDragged(undefined);
    onMove(outageAt(ends));
  }

  return (
    <li className="flex flex-wrap items-center gap-x-4">
      <div className="w-full py-1 md:w-72">
        <p className="font-medium wrap-anywhere">{t.isDown(server)}</p>
        <p className="text-xs text-muted tabular-nums">
          {t.period(timeAt(fromMs), toMs === undefined ? undefined : timeAt(toMs))}
        </p>
      </div>
      <Slider
        aria-label={t.isDown(server)}
        className="min-w-0 flex-1"
        maxValue={endMs}
        step={stepMs}
        value={[fromMs, Math.min(toMs ?? endMs, endMs)]}
        onChange={(ends) => setDragged(outageAt(ends))}
        onChangeEnd={drop}
      >
        <SliderTrack className="h-7">
          {({ state }) => (
            <>
              <div className="absolute inset-x-0 top-2.5 h-2 rounded-full bg-sunken" />
              <div
                className="absolute top-2.5 h-2 bg-danger-solid"
                style={{
                  left: `${state.getThumbPercent(0) * 100}%`,
                  right: `${100 - state.getThumbPercent(1) * 100}%`,
                }}
              />
              <SliderThumb index={0} aria-label={t.from} className={THUMB} />
              <SliderThumb index={1} aria-label={t.to} className={THUMB} />
            </>
          )}
        </SliderTrack>
        <div aria-hidden className="flex justify-between gap-2 text-xs text-muted tabular-nums">
          <span>{timeAt(0)}</span>
          <span className="text-right">{timeAt(endMs)}</span>
        </div>
      </Slider>
      <IconButton icon={X} label={t.removeOutage(server)} onPress={onRemove} />
    </li>
  );
}
