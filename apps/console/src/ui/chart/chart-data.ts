interface ChartSeries {
  label: string;
  /** One for each time. */
  values: readonly (number | null)[];
}

interface ChartThreshold {
  value: number;
  label: string;
  /** The position of the series whose colour it takes. */
  series?: number;
}

/** A shaded stretch of time, such as an outage. */
interface ChartSpan {
  from: number;
  to: number;
}

export interface ChartData {
  /** Ascending milliseconds: since the epoch if there is a `timeZone`, otherwise since the start. */
  times: readonly number[];
  timeZone?: string;
  series: readonly ChartSeries[];
  thresholds?: readonly ChartThreshold[];
  spans?: readonly ChartSpan[];
}

export function seriesPeak({ values }: ChartSeries): number {
  return values.reduce<number>((peak, value) => Math.max(peak, value ?? 0), 0);
}
