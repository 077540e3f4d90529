import type { CSSProperties, ReactElement, ReactNode } from "react";

/** A place in a plot, from 0 to 1 rightwards and upwards. */
export interface PlotPoint {
  x: number;
  y: number;
}

export interface Axis {
  title: string;
  ticks: { at: number; label: string }[];
}

export function placed({ x, y }: Partial<PlotPoint>): CSSProperties {
  return { left: x === undefined ? x : `${x * 100}%`, top: y === undefined ? y : `${(1 - y) * 100}%` };
}

/** About four round steps that cover a range, and the function that places a value among them. */
export function linearScale(
  least: number,
  most: number,
  leastStep = 0,
): { values: number[]; at(value: number): number } {
  const rough = Math.max((most - least) / 4, leastStep) || 1;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => unit * factor >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return {
    values: Array.from({ length: steps + 1 }, (_, at) => (first + at) * step),
    at: (value) => (value / step - first) / steps,
  };
}

/** Axes around marks that are ordinary elements, and so can be focused, dragged and read out. */
export function Plot({
  label,
  x,
  y,
  children,
}: {
  label: string;
  x: Axis;
  y: Axis;
  children: ReactNode;
}): ReactElement {
  return (
    <figure aria-label={label} className="text-xs text-muted">
      <p className="font-medium">{y.title}</p>
      <div className="relative mt-7 mr-4 mb-6 ml-14 h-64">
        <div aria-hidden className="tabular-nums *:absolute">
          {y.ticks.map(({ at, label }) => (
            <div key={at} style={placed({ y: at })} className="w-full border-t">
              <span className="absolute right-full -translate-y-1/2 pr-2 whitespace-nowrap">{label}</span>
            </div>
          ))}
          {x.ticks.map(({ at, label }) => (
            <span key={at} style={placed({ x: at })} className="top-full mt-1.5 -translate-x-1/2 whitespace-nowrap">
              {label}
            </span>
          ))}
        </div>
        {children}
      </div>
      <p className="text-right font-medium">{x.title}</p>
    </figure>
  );
}
