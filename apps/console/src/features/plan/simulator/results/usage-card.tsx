import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { poolLabel, serverNamer } from "@usher/engine";
import type { PoolUsage } from "@usher/server/contract";
import { type PoolDemand, type Report, SIDES, type Side } from "@usher/simulator";
import { type ReactElement, useMemo, useState } from "react";
import { json } from "../../../../api/client.ts";
import { OF_FINISHED_RUN, runApi } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import type { ChartData } from "../../../../ui/chart/chart-data.ts";
import { TimeSeriesChart } from "../../../../ui/chart/time-series-chart.tsx";
import { QueryState } from "../../../../ui/query-state.tsx";
import { Select } from "../../../../ui/select.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import type { FinishedRun } from "../use-run.ts";
import { messages } from "./messages.ts";
import { ServerTable } from "./server-table.tsx";
import { SideSwitch } from "./side-switch.tsx";

/** The position of the pool with the longest queue; the busiest if nobody waited. */
function mostContended({ pools, saved, draft = saved }: Report): number {
  const longest = new Map(draft.queues.map((queue) => [poolLabel(queue), queue.longest]));
  const lengths = pools.map((pool) => longest.get(poolLabel(pool)) ?? 0);
  return lengths.indexOf(Math.max(...lengths));
}

function timesIn({ start, stepMs, points }: PoolUsage): number[] {
  return Array.from({ length: points }, (_, point) => Date.parse(start) + point * stepMs);
}

export function UsageCard({ run }: { run: FinishedRun }): ReactElement {
  const t = useMessages(messages);
  const { duration, number } = useFormat();
  const { report, id } = run;
  const [position, setPosition] = useState(() => String(mostContended(report)));
  const [side, setSide] = useState<Side>(report.draft ? "draft" : "saved");
  const pool = report.pools[Number(position)] as PoolDemand;
  const { vendor, feature } = pool;
  const usage = useQuery({
    ...OF_FINISHED_RUN,
    queryKey: ["simulation", "usage", id, vendor, feature],
    queryFn: () => json(runApi.usage.$get({ param: { id }, query: { vendor, feature } })),
    placeholderData: keepPreviousData,
  });
  const costs = new Map((report[side] ?? report.saved).pools.map((each) => [poolLabel(each), each.figures.cost]));
  const options = report.pools.map((each, at) => ({
    value: String(at),
    label: poolLabel(each),
    description: t.poolDemand(each.requests, number(costs.get(poolLabel(each)) ?? 0)),
  }));
  const actions = (
    <>
      {report.draft && <SideSwitch value={side} onChange={setSide} />}
      <Select label={t.pool} hideLabel className="w-56" value={position} onChange={setPosition} options={options} />
    </>
  );
  return (
    <Card
      title={t.overTime}
      description={usage.data && t.resolution(duration(usage.data.stepMs), run.timeZone)}
      actions={actions}
      flush
    >
      <div className="flex min-h-76 flex-col gap-2 border-b p-4">
        <QueryState query={usage}>
          {(data) => (
            <>
              <h3 className="field-label">{t.seatsInUse}</h3>
              <UsageChart run={run} usage={data} side={side} label={t.seatsInUseChart(poolLabel(pool))} />
              <h3 className="mt-2 field-label">{t.jobsWaiting}</h3>
              <QueueChart run={run} usage={data} label={t.jobsWaitingFor(poolLabel(pool))} />
            </>
          )}
        </QueryState>
      </div>
      <ServerTable report={report} pool={pool} />
    </Card>
  );
}

interface ChartProps {
  run: FinishedRun;
  usage: PoolUsage;
  label: string;
}

/** With a draft, both sides at once. */
function QueueChart({ run: { timeZone }, usage, label }: ChartProps): ReactElement {
  const t = useMessages(messages);
  const data = useMemo((): ChartData => {
    const { jobsWaiting } = usage;
    const series = SIDES.flatMap((side) => {
      const values = jobsWaiting[side];
      return values ? { label: jobsWaiting.draft ? t.sides[side] : t.jobsWaiting, values } : [];
    });
    return { times: timesIn(usage), timeZone, series };
  }, [usage, timeZone, t]);
  if (!data.series.some(({ values }) => values.some(Boolean))) return <p className="text-muted">{t.nobodyWaited}</p>;
  return <TimeSeriesChart label={label} data={data} height={140} />;
}

function UsageChart({ run, usage, side, label }: ChartProps & { side: Side }): ReactElement {
  const t = useMessages(messages);
  const { timeZone, settings } = run;
  const data = useMemo((): ChartData => {
    const { servers } = usage;
    const start = Date.parse(usage.start);
    const shorten = serverNamer(servers.map(({ server }) => server));
    const times = timesIn(usage);
    const series = servers.map((each) => ({ label: shorten(each.server), values: each[side] ?? times.map(() => 0) }));
    const highest = Math.max(0, ...series.map(({ values }) => Math.max(...values)));
    return {
      times,
      timeZone,
      series,
      // A capacity far above all use would flatten the lines.
      thresholds: servers
        .map(({ server, total = Infinity, limit = total }, at) => ({
          value: Math.min(total, limit),
          label: t.capacityLine(shorten(server)),
          series: at,
        }))
        .filter(({ value }) => value <= highest * 1.5),
      spans: settings.outages
        .filter((outage) => servers.some(({ server }) => server === outage.server))
        .map(({ fromMs, toMs }) => ({
          from: start + fromMs,
          to: toMs === undefined ? (times.at(-1) ?? start) : start + toMs,
        })),
    };
  }, [usage, side, timeZone, settings, t]);
  return <TimeSeriesChart label={label} data={data} />;
}
