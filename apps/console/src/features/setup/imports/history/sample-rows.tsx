import { poolLabel } from "@usher/engine";
import type { HistorySummary } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Badge } from "../../../../ui/badge.tsx";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { FigureCell } from "./figure-cell.tsx";
import { messages } from "./messages.ts";

/** A history's first requests, as they were understood. */
export function SampleRows({ history: { start, source } }: { history: HistorySummary }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { submit, user, seats, duration } = t.fields;
  return (
    <section className="flex flex-col gap-1">
      <h3 className="font-medium">{t.sample}</h3>
      <DataTable
        label={t.sample}
        headings={[submit, user, t.pool, numeric(seats), numeric(duration)]}
        isStacked
        rows={source.sample}
      >
        {(request, index) => (
          <tr key={index}>
            <td>{format.dateTime(new Date(Date.parse(start) + request.atMs).toISOString())}</td>
            <td className="wrap-anywhere">
              {request.user} <span className="text-muted">@{request.clientHost}</span>{" "}
              {request.outside && <Badge>{t.desktop}</Badge>}
            </td>
            <td className="wrap-anywhere">{poolLabel(request)}</td>
            <FigureCell label={seats}>{format.number(request.seats)}</FigureCell>
            <FigureCell label={duration}>
              {request.giveUpMs === undefined ? format.duration(request.durationMs) : t.notServed}
            </FigureCell>
          </tr>
        )}
      </DataTable>
    </section>
  );
}
