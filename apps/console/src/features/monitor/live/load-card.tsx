import type { LoadHistory, Span } from "@usher/server/contract";
import { type ReactElement, useMemo, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import type { ChartData } from "../../../ui/chart/chart-data.ts";
import { TimeSeriesChart } from "../../../ui/chart/time-series-chart.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { useLoadHistory } from "./live-api.ts";
import { messages } from "./messages.ts";

type Point = Partial<LoadHistory["points"][number]> & { at: number };

/** Each step lasts until the next. Where Usher was down the line breaks, since nothing is known of that time. */
function withGaps({ points, stepMs }: LoadHistory): Point[] {
  return points.flatMap((point, index): Point[] => {
    const end = point.at + stepMs;
    const next = points[index + 1]?.at;
    if (next === undefined) return [point, { ...point, at: Math.min(end, Math.max(point.at + 1000, Date.now())) }];
    return next === end ? [point] : [point, { ...point, at: end - 1 }, { at: end }];
  });
}

function LoadChart({ history }: { history: LoadHistory }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const data = useMemo((): ChartData => {
    const points = withGaps(history);
    const labels = { inUse: t.seatsInUse, waiting: t.jobsWaiting, seats: t.totalSeats };
    const hasOwnCount = history.points.some(({ seats }) => seats > 0);
    const series = Object.entries(labels)
      .filter(([key]) => key !== "seats" || hasOwnCount)
      .map(([key, label]) => ({
        label,
        values: points.map((point) => point[key as keyof typeof labels] ?? null),
      }));
    return { times: points.map(({ at }) => at), timeZone: format.timeZone, series };
  }, [history, t, format]);
  return (
    <>
      <TimeSeriesChart label={t.load} data={data} height={180} />
      <p className="text-xs text-muted">{t.peaks(format.duration(history.stepMs))}</p>
    </>
  );
}

export function LoadCard({ pool }: { pool?: string }): ReactElement {
  const t = useMessages(messages);
  const [span, setSpan] = useState<Span>("day");
  const query = useLoadHistory(span, pool);
  const spans = [
    { value: "day", label: t.lastDay },
    { value: "month", label: t.lastMonth },
  ] as const;
  return (
    <Card
      title={t.load}
      actions={<SegmentedControl label={t.period} value={span} onChange={setSpan} options={[...spans]} />}
    >
      <QueryState query={query}>{(history) => <LoadChart history={history} />}</QueryState>
    </Card>
  );
}
