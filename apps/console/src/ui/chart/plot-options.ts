import { DAY_MS, MINUTE_MS } from "@usher/engine";
import uPlot from "uplot";
import type { Format } from "../../i18n/format.ts";
import { seriesColour } from "../series-colour.ts";
import type { ChartData } from "./chart-data.ts";

const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const SECOND_STEPS = [0.01, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400, 864e3];

/** A canvas does not understand `var(…)`. */
function themeValue(variable: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(variable.replace(/^var\(|\)$/g, ""));
}

function clockLabels(languageTag: string, timeZone: string): uPlot.Axis.DynamicValues {
  const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(languageTag, { ...options, timeZone, hourCycle: "h23" });
  const day = format({ weekday: "short", day: "numeric", month: "short" });
  const minute = format({ hour: "2-digit", minute: "2-digit" });
  const second = format({ hour: "2-digit", minute: "2-digit", second: "2-digit" });
  return (_plot, ticks, _axis, _space, stepMs) =>
    ticks.map((tick) => {
      if (stepMs < MINUTE_MS) return tick % 1000 === 0 ? second.format(tick) : "";
      return stepMs >= DAY_MS || minute.format(tick) === "00:00" ? day.format(tick) : minute.format(tick);
    });
}

function drawSpans({ ctx, bbox, valToPos }: uPlot, { spans = [] }: ChartData): void {
  ctx.save();
  ctx.fillStyle = themeValue("--color-danger-soft");
  for (const { from, to } of spans) {
    const left = Math.max(bbox.left, valToPos(from, "x", true));
    const right = Math.min(bbox.left + bbox.width, valToPos(to, "x", true));
    if (right > left) ctx.fillRect(left, bbox.top, right - left, bbox.height);
  }
  ctx.restore();
}

function drawThresholds({ ctx, bbox, valToPos }: uPlot, { thresholds = [] }: ChartData): void {
  const scale = uPlot.pxRatio;
  ctx.save();
  ctx.lineWidth = scale;
  ctx.setLineDash([4 * scale, 4 * scale]);
  ctx.font = `${11 * scale}px ${themeValue("--font-sans")}`;
  ctx.textAlign = "right";
  ctx.textBaseline = "bottom";
  let previous = { y: Number.NEGATIVE_INFINITY, left: 0 };
  for (const { value, label, series } of thresholds.toSorted((a, b) => b.value - a.value)) {
    const y = Math.round(valToPos(value, "y", true)) + 0.5;
    ctx.strokeStyle = themeValue(series === undefined ? "--color-muted" : seriesColour(series));
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
    // A label that would cover the one above it stands beside it.
    const right = y - previous.y < 13 * scale ? previous.left - 12 * scale : bbox.left + bbox.width;
    ctx.fillStyle = themeValue("--color-muted");
    ctx.fillText(label, right, y - 2 * scale);
    previous = { y, left: right - ctx.measureText(label).width };
  }
  ctx.restore();
}

/** Whether a line runs along an earlier one anywhere above zero, and so would hide it. */
function coversEarlier(series: ChartData["series"], position: number): boolean {
  const values = series[position]?.values ?? [];
  return series
    .slice(0, position)
    .some((earlier) =>
      values.some((value, at) => value && value === earlier.values[at] && values[at + 1] === earlier.values[at + 1]),
    );
}

/** uPlot's options in the current theme. Counts hold until the next point, so lines are drawn as steps. */
export function plotOptions(
  data: ChartData,
  format: Format,
  languageTag: string,
): Omit<uPlot.Options, "width" | "height"> {
  const { timeZone, series, thresholds = [] } = data;
  const line = { stroke: themeValue("--color-line"), width: 1 };
  const axis = {
    stroke: themeValue("--color-muted"),
    font: `11px ${themeValue("--font-sans")}`,
    grid: line,
    ticks: { ...line, size: 4 },
  };
  const timeAxis: uPlot.Axis = timeZone
    ? { values: clockLabels(languageTag, timeZone) }
    : { incrs: SECOND_STEPS.map((step) => step * 1000), values: (_plot, ticks) => ticks.map(format.duration) };
  const highest = Math.max(1, ...thresholds.map(({ value }) => value));
  return {
    ms: 1,
    tzDate: timeZone ? (ms) => uPlot.tzDate(new Date(ms), timeZone) : undefined,
    legend: { show: false },
    cursor: { y: false },
    scales: {
      x: { time: timeZone !== undefined },
      y: { range: (_plot, _min, max) => [0, Math.max(max ?? 0, highest) * 1.12] },
    },
    axes: [
      { ...axis, ...timeAxis, size: 28, space: 84 },
      { ...axis, size: 48, incrs: WHOLE_STEPS, values: (_plot, ticks) => ticks.map((tick) => format.number(tick)) },
    ],
    series: [
      {},
      ...series.map(({ label }, position) => ({
        label,
        stroke: themeValue(seriesColour(position)),
        width: 1.5,
        dash: coversEarlier(series, position) ? [(2 + 2 * position) * uPlot.pxRatio, 4 * uPlot.pxRatio] : undefined,
        paths: uPlot.paths.stepped?.({ align: 1 }),
        points: { show: false },
      })),
    ],
    hooks: { drawClear: [(plot) => drawSpans(plot, data)], draw: [(plot) => drawThresholds(plot, data)] },
  };
}
