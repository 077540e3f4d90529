import type { Grouping, PoolUsageRow, UsageRow } from "@usher/advice";
import type { UsageAnswer } from "@usher/server/contract";
import { Download, Funnel } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { LANGUAGE_TAGS, useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonAnchor } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";

export const FIGURES = [
  "seatHours",
  "outsideSeatHours",
  "cost",
  "jobs",
  "meanWaitMs",
  "maxWaitMs",
  "unserved",
  "denied",
  "throttled",
  "unknownPool",
  "checkouts",
  "foundNoSeat",
  "unusedSeatHours",
] as const;
export const POOL_FIGURES = ["peak", "hoursFull", "users"] as const;
export type FigureName = (typeof FIGURES | typeof POOL_FIGURES)[number];

export function useFigureFormat(): (figures: Partial<PoolUsageRow>, name: FigureName) => string {
  const t = useMessages(messages);
  const { number, duration } = useFormat();
  const costs = new Intl.NumberFormat(LANGUAGE_TAGS[useLocale()], {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  });
  return (figures, name) => {
    const value = figures[name];
    if (value === null || value === undefined) return t.neverStarted;
    if (name.endsWith("Ms")) return figures.jobs === 0 && value === 0 ? "–" : duration(value);
    return name === "cost" ? costs.format(value) : number(value, value >= 100 ? 0 : 1);
  };
}

interface UsageTableProps {
  report: UsageAnswer;
  grouping: Grouping;
  columns: readonly FigureName[];
  csvUrl: string;
  isPrinting: boolean;
  onNarrow?: (name: string) => void;
}

export function UsageTable({ report, grouping, columns, csvUrl, isPrinting, onNarrow }: UsageTableProps): ReactElement {
  const t = useMessages(messages);
  const show = useFigureFormat();
  const { date } = useFormat("UTC");
  const rows = grouping === "day" ? report.by.day.toReversed() : report.by[grouping];
  const most = Math.max(...rows.map(({ seatHours }) => seatHours)) || 1;
  const title = t.groupTitles[grouping];

  function renderName(row: UsageRow): ReactNode {
    const name = grouping === "day" ? date(row.name) : row.name || t.unnamed[grouping];
    if (!onNarrow || isPrinting) return name;
    const narrow = (): void => onNarrow(row.name);
    if (grouping !== "pool")
      return (
        <button type="button" className="link text-left" onClick={narrow}>
          {name}
        </button>
      );
    return (
      <div className="flex items-center justify-between gap-1">
        <PoolLink pool={row.name} />
        <Button size="sm" variant="ghost" icon={Funnel} aria-label={t.onlyThisPool} onPress={narrow} />
      </div>
    );
  }

  function renderRow(row: UsageRow): ReactElement {
    return (
      <tr key={row.name} className="break-inside-avoid">
        <th scope="row" className="min-w-32 wrap-anywhere">
          {renderName(row)}
          <div className="mt-1 h-1 rounded-full bg-series-1/60" style={{ width: `${(row.seatHours * 100) / most}%` }} />
        </th>
        {columns.map((column) => (
          <td key={column} className="text-right whitespace-nowrap">
            {show(row, column)}
          </td>
        ))}
      </tr>
    );
  }

  const headings = [
    { label: t.groupings[grouping], className: "w-1/4" },
    ...columns.map((column) => ({ label: t.figures[column], className: "text-right whitespace-normal break-keep" })),
  ];
  const csv = (
    <ButtonAnchor
      size="sm"
      icon={Download}
      href={csvUrl}
      download
      aria-label={`CSV: ${title}`}
      className="print:hidden"
    >
      CSV
    </ButtonAnchor>
  );
  const count = report.counts[grouping];
  const help = grouping === "group" ? t.groupHelp : grouping === "pool" && report.hasDrawnSeats && t.poolHelp;
  return (
    <Card title={title} description={count > rows.length ? t.cutShort(rows.length, count) : help} actions={csv} flush>
      <DataTable
        className="print:text-[9px] print:**:px-0.5!"
        label={title}
        headings={headings}
        rows={rows}
        first={isPrinting ? undefined : 8}
      >
        {renderRow}
      </DataTable>
    </Card>
  );
}
