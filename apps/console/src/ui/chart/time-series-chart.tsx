import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { LANGUAGE_TAGS, useLocale, useMessages } from "../../i18n/locale.ts";
import { seriesColour } from "../series-colour.ts";
import { useTheme } from "../theme.ts";
import { useFormat } from "../use-format.ts";
import { type ChartData, seriesPeak } from "./chart-data.ts";
import { messages } from "./messages.ts";
import { plotOptions } from "./plot-options.ts";

interface TimeSeriesChartProps {
  /** What the chart shows, for screen readers. */
  label: string;
  /** Keep its identity between renders: a new one redraws the chart. */
  data: ChartData;
  height?: number;
}

const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -20,
  PageUp: 20,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

/** Counts over time. The legend gives each peak, or the values under the pointer or the keyboard's cursor. */
export function TimeSeriesChart({ label, data, height = 240 }: TimeSeriesChartProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const theme = useTheme();
  const format = useFormat(data.timeZone);
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const [point, setPoint] = useState<number>();
  const [isZoomed, setZoomed] = useState(false);
  const { times, series, timeZone } = data;

  // The canvas reads its colours when it is made, so a new theme makes a new one.
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const options = plotOptions(data, format, LANGUAGE_TAGS[locale]);
    const hooks: uPlot.Hooks.Arrays = {
      ...options.hooks,
      setCursor: [({ cursor }) => setPoint(cursor.idx ?? undefined)],
      setScale: [({ scales }) => setZoomed((scales.x?.max ?? 0) - (scales.x?.min ?? 0) < extent(data.times))],
    };
    const columns = [data.times, ...data.series.map(({ values }) => values)] as unknown as uPlot.AlignedData;
    const made = new uPlot({ ...options, hooks, width: element.clientWidth, height }, columns, element);
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    resizing.observe(element);
    plot.current = made;
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [data, format, locale, height, theme]);

  function moveCursor(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (step === undefined || !plot.current) return;
    event.preventDefault();
    const [first = 0, last = 0] = plot.current.series[0]?.idxs ?? [];
    const next = Math.min(last, Math.max(first, (point ?? first - 1) + step));
    plot.current.setCursor({ left: Math.max(0, plot.current.valToPos(times[next] as number, "x")), top: 0 });
    setPoint(next);
  }

  const time = point === undefined ? undefined : times[point];
  const clock = (ms: number): string => (timeZone ? `${format.date(ms)} ${format.time(ms)}` : format.duration(ms));
  const heading = time === undefined ? t.peak : clock(time);
  const readings = series.map((each) => {
    const value = point === undefined ? seriesPeak(each) : each.values[point];
    return { name: each.label, text: typeof value === "number" ? format.number(value) : "–" };
  });

  return (
    <figure className="flex min-w-0 flex-col gap-2">
      <div
        ref={frame}
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={Math.max(0, times.length - 1)}
        aria-valuenow={point ?? 0}
        aria-valuetext={[heading, ...readings.map(({ name, text }) => `${name}: ${text}`)].join(", ")}
        onKeyDown={moveCursor}
        onBlur={() => plot.current?.setCursor({ left: -10, top: -10 })}
        className="overflow-hidden rounded-md [&_.u-select]:bg-accent/15!"
        style={{ height }}
      />
      <figcaption className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs tabular-nums">
        <span className="min-w-32 text-muted">{heading}</span>
        {readings.map(({ name, text }, position) => (
          <span key={name} className="flex items-center gap-1.5">
            <span className="h-1 w-3 rounded-full" style={{ background: seriesColour(position) }} />
            {name}
            <span className="min-w-6 font-semibold">{text}</span>
          </span>
        ))}
        {isZoomed ? (
          <button type="button" className="link ml-auto" onClick={() => plot.current?.setData(plot.current.data)}>
            {t.resetZoom}
          </button>
        ) : (
          <span className="ml-auto text-muted">{t.hint}</span>
        )}
      </figcaption>
    </figure>
  );
}

function extent(times: readonly number[]): number {
  return (times.at(-1) ?? 0) - (times[0] ?? 0);
}
