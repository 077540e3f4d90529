import type { EffectSeries } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";

/** From the axis up. */
const CHANGES = ["refused", "later", "sooner"] as const;
const SERIES = ["matched", ...CHANGES] as const;
const COLOURS = {
  matched: "var(--color-line-strong)",
  sooner: "var(--color-series-2)",
  later: "var(--color-series-3)",
  refused: "var(--color-danger-solid)",
};

const HEIGHT = 44;
const STEP_WIDTH = 10;
/** One job among thousands still shows. */
const LEAST_HEIGHT = 2;

/** The jobs that fare differently, in front of those that match. Plain SVG, since it is redrawn as the keys come. */
export function EffectChart({ series, start }: { series: EffectSeries; start: string }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const steps = series.matched.map((_, step) => ({
    atMs: Date.parse(start) + step * series.stepMs,
    count: (name: (typeof SERIES)[number]): number => series[name][step] ?? 0,
  }));
  const most = Math.max(
    ...series.matched,
    ...steps.map(({ count }) => CHANGES.reduce((sum, name) => sum + count(name), 0)),
  );
  const heightOf = (jobs: number): number => jobs && Math.max(LEAST_HEIGHT, (jobs * (HEIGHT - 1)) / most);
  const shown = SERIES.filter((name) => series[name].some(Boolean));

  return (
    <div className="w-full shrink-0 sm:w-60">
      <svg
        role="img"
        aria-label={t.chart(format.duration(series.stepMs))}
        viewBox={`0 0 ${steps.length * STEP_WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="block h-11 w-full border-b border-line-strong in-aria-busy:opacity-30"
      >
        {steps.map(({ atMs, count }, step) => {
          let stacked = 0;
          return (
            <g key={atMs}>
              <title>{`${format.dateTime(atMs)}: ${shown.map((name) => `${format.number(count(name))} ${t.series[name]}`).join(", ")}`}</title>
              <rect x={step * STEP_WIDTH} width={STEP_WIDTH} height={HEIGHT} fill="transparent" />
              {shown.map((name) => {
                const height = heightOf(count(name));
                if (name !== "matched") stacked += height;
                const y = HEIGHT - (name === "matched" ? height : stacked);
                const bar = { x: step * STEP_WIDTH + 1, y, width: STEP_WIDTH - 2, height };
                return height > 0 && <rect key={name} {...bar} fill={COLOURS[name]} />;
              })}
            </g>
          );
        })}
      </svg>
      <p aria-hidden className="flex h-4 justify-end gap-2 pt-0.5 text-[0.6875rem] leading-4 text-muted">
        {shown.map((name) => (
          <span key={name} className="flex items-center gap-1 whitespace-nowrap">
            <span className="size-2 rounded-xs" style={{ background: COLOURS[name] }} />
            {t.series[name]}
          </span>
        ))}
      </p>
    </div>
  );
}
