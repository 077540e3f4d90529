import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Grouping, PoolUsageRow, UsageFilter } from "@usher/advice";
import type { UsageAnswer, UsageRoutes } from "@usher/server/contract";
import { ChartColumn } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { API_ROOT, createClient, json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable, numeric } from "../../../ui/data-table.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { usePrinting } from "../../../ui/use-printing.ts";
import { HeatMap } from "./heat-map.tsx";
import type { UsageListProps } from "./left-out.tsx";
import { Gaps, LeftOut } from "./left-out.tsx";
import { messages } from "./messages.ts";
import { FIGURES, type FigureName, POOL_FIGURES, UsageTable, useFigureFormat } from "./usage-table.tsx";

function Strays({ report: { strays, counts }, isPrinting }: UsageListProps): ReactNode {
  const t = useMessages(messages);
  const { number } = useFormat();
  if (strays.length === 0) return null;
  const cut = counts.strays > strays.length ? t.firstOf(strays.length, counts.strays) : "";
  const headings = [t.groupings.user, t.strayJob, t.groupings.pool, numeric(t.figures.seatHours)];
  return (
    <Card title={t.strays} description={`${t.straysHelp} ${cut}`} flush>
      <DataTable label={t.strays} headings={headings} rows={strays} first={isPrinting ? undefined : 5}>
        {({ kind, user, where, pool, seatHours }, index) => (
          <tr key={index}>
            <td className="min-w-20 wrap-anywhere">{user}</td>
            <td className="min-w-28 wrap-anywhere">{t.strayKinds[kind](where)}</td>
            <td className="min-w-24 wrap-anywhere">
              <PoolLink pool={pool} />
            </td>
            <td className="text-right tabular-nums">{number(seatHours, 1)}</td>
          </tr>
        )}
      </DataTable>
    </Card>
  );
}

function NoSeat({ report: { noSeat, counts }, isPrinting }: UsageListProps): ReactNode {
  const t = useMessages(messages);
  const { dateTime, duration } = useFormat();
  if (noSeat.length === 0) return null;
  return (
    <Card title={t.noSeat} description={counts.noSeat > noSeat.length && t.firstOf(noSeat.length, counts.noSeat)} flush>
      <DataTable label={t.noSeat} headings={t.noSeatColumns} rows={noSeat} first={isPrinting ? undefined : 5}>
        {({ at, user, pool, waitedMs }, index) => (
          <tr key={index}>
            <td>{dateTime(at)}</td>
            <td className="min-w-24 wrap-anywhere">{user || t.unnamed.user}</td>
            <td className="min-w-24 wrap-anywhere">
              <PoolLink pool={pool} />
            </td>
            <td className="whitespace-nowrap">{waitedMs === null ? t.neverStarted : duration(waitedMs)}</td>
          </tr>
        )}
      </DataTable>
    </Card>
  );
}

export interface UsageQuery extends UsageFilter {
  from?: string;
  to?: string;
  run?: string;
  side?: "saved" | "draft";
}

interface UsageReportProps {
  query: UsageQuery;
  onNarrow: (filter: UsageFilter) => void;
}

const api = createClient<UsageRoutes>();

export function useUsage(query: UsageQuery): UseQueryResult<UsageAnswer> {
  return useQuery({
    queryKey: ["usage", query],
    queryFn: ({ signal }): Promise<UsageAnswer> => json(api.usage.$get({ query }, { init: { signal } })),
  });
}

/** Those worth showing. */
export function figuresOf(total: Partial<PoolUsageRow>): FigureName[] {
  return FIGURES.filter((name) => total[name] || name === "seatHours" || (name === "jobs" && !total.checkouts));
}

export function Totals({ figures, names }: { figures: Partial<PoolUsageRow>; names: FigureName[] }): ReactElement {
  const t = useMessages(messages);
  const show = useFigureFormat();
  return (
    <dl className="flex flex-wrap">
      {names.map((name) => (
        <div key={name} className="flex flex-1 basis-36 flex-col justify-between px-4 py-3">
          <dt className="field-label">{t.figures[name]}</dt>
          <dd className="text-xl font-semibold tracking-tight tabular-nums">{show(figures, name)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Report({ report, query, onNarrow }: UsageReportProps & { report: UsageAnswer }): ReactElement {
  const t = useMessages(messages);
  const { date } = useFormat("UTC");
  const isPrinting = usePrinting();
  const isLive = query.run === undefined;
  if (report.counts.day === 0) {
    return (
      <>
        <EmptyState
          icon={ChartColumn}
          title={t.empty}
          description={isLive ? t.emptyHelp : t.emptyReplayHelp}
          className="card"
        >
          {isLive && <ButtonLink to="/servers">{t.addServer}</ButtonLink>}
        </EmptyState>
        <Gaps report={report} isPrinting={isPrinting} />
      </>
    );
  }

  const figures = figuresOf(report.total);
  // A pool's peak says nothing about one of its users.
  const showsWholePools = [query.project, query.user, query.group, query.server].every((name) => name === undefined);
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const renderTable = (grouping: Grouping): ReactElement => (
    <UsageTable
      key={grouping}
      report={report}
      grouping={grouping}
      columns={grouping === "pool" && showsWholePools ? [...POOL_FIGURES, ...figures] : figures}
      csvUrl={`${API_ROOT}/usage/export?${new URLSearchParams([...given, ["by", grouping]])}`}
      isPrinting={isPrinting}
      onNarrow={grouping === "day" ? undefined : (name) => onNarrow({ [grouping]: name })}
    />
  );
  return (
    <div className="flex flex-col gap-4 [print-color-adjust:exact]">
      <LeftOut report={report} />
      <div className="card divide-y overflow-hidden">
        <h2 className="px-4 py-2 font-semibold">{t.period(date(report.from), date(report.to))}</h2>
        <Totals figures={report.total} names={figures} />
        <p className="px-4 py-2 text-xs text-muted">{isLive ? t.liveHelp : t.replayHelp}</p>
      </div>
      {renderTable("pool")}
      <div className="flex flex-wrap items-start gap-4 *:min-w-0 *:flex-1 *:basis-lg">
        <HeatMap report={report} />
        <NoSeat report={report} isPrinting={isPrinting} />
        <Strays report={report} isPrinting={isPrinting} />
        <Gaps report={report} isPrinting={isPrinting} />
      </div>
      {(["project", "group", "user", "server", "day"] as const).map(renderTable)}
    </div>
  );
}

export function UsageReport({ query, onNarrow }: UsageReportProps): ReactElement {
  const usage = useUsage(query);
  return (
    <QueryState query={usage}>{(report) => <Report report={report} query={query} onNarrow={onNarrow} />}</QueryState>
  );
}
