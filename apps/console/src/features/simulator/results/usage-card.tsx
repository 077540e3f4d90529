import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { poolLabel, serverNamer } from "@usher/engine";
import type { PoolUsage } from "@usher/server/simulation/tasks/read-run.ts";
import type { PoolDemand, Side } from "@usher/simulator";
import { type ReactElement, useMemo, useState } from "react";
import { json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Card } from "../../../ui/card.tsx";
import type { ChartData } from "../../../ui/chart/chart-data.ts";
import { TimeSeriesChart } from "../../../ui/chart/time-series-chart.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { Select } from "../../../ui/select.tsx";
import { OF_FINISHED_RUN, runApi } from "../api.ts";
import type { FinishedRun } from "../run-state.tsx";
import { messages } from "./messages.ts";
import { ServerTable } from "./server-table.tsx";
import { SideSwitch } from "./side-switch.tsx";

export function UsageCard({ run }: { run: FinishedRun }): ReactElement {
  const t = useMessages(messages);
  const { duration, number } = useFormat();
  const { report, id } = run;
  const [position, setPosition] = useState("0");
  const [side, setSide] = useState<Side>(report.draft ? "draft" : "saved");
  const pool = report.pools[Number(position)] as PoolDemand;
  const { vendor, feature } = pool;
  const usage = useQuery({
    ...OF_FINISHED_RUN,
    queryKey: ["simulation", "usage", id, vendor, feature],
    queryFn: () => json(runApi.usage.$get({ param: { id }, query: { vendor, feature } })),
    placeholderData: keepPreviousData,
  });
  const costs = new Map<string, number>();
  for (const server of (report[side] ?? report.saved).servers) {
    costs.set(poolLabel(server), (costs.get(poolLabel(server)) ?? 0) + server.cost);
  }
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
      title={t.seatsInUse}
      description={usage.data && t.resolution(duration(usage.data.stepMs), run.timeZone)}
      actions={actions}
      flush
    >
      <div className="min-h-76 border-b p-4">
        <QueryState query={usage}>
          {(data) => <UsageChart run={run} usage={data} side={side} label={t.seatsInUseOf(poolLabel(pool))} />}
        </QueryState>
      </div>
      <ServerTable report={report} pool={pool} />
    </Card>
  );
}

function UsageChart({
  run,
  usage,
  side,
  label,
}: {
  run: FinishedRun;
  usage: PoolUsage;
  side: Side;
  label: string;
}): ReactElement {
  const t = useMessages(messages);
  const { timeZone, settings } = run;
  const data = useMemo((): ChartData => {
    const { servers, stepMs } = usage;
    const start = Date.parse(usage.start);
    const shorten = serverNamer(servers.map(({ server }) => server));
    const times = Array.from({ length: usage.points }, (_, point) => start + point * stepMs);
    const series = servers.map((each) => ({ label: shorten(each.server), values: each[side] ?? times.map(() => 0) }));
    const highest = Math.max(0, ...series.map(({ values }) => Math.max(...values)));
    return {
      times,
      timeZone,
      series,
      // A capacity far above all use would flatten the lines.
      thresholds: servers
        .map(({ server, total, limit = total }, at) => ({
          value: Math.min(total, limit),
          label: t.capacityOf(shorten(server)),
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
