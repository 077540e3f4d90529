import { type Pool, poolLabel } from "@usher/engine";
import type { HistorySummary as Summary } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Badge } from "../../../../ui/badge.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { WarningList } from "../warning-list.tsx";
import { AddPools } from "./add-pools.tsx";
import { FigureCell } from "./figure-cell.tsx";
import { messages } from "./messages.ts";

const MOST_ASSUMPTIONS = 20;
/** The form says these, beside the field that settles each. */
const ASKED = ["AsksAt", "AssumedStartDate", "UnknownVendor"];

/** A history's first requests, as they were understood. */
function SampleRows({ history: { start, source } }: { history: Summary }): ReactElement {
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

export function HistorySummary({ history, pools }: { history: Summary; pools?: Pool[] }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { start, source, warnings } = history;
  const known = new Set(pools?.map(poolLabel));
  const rows = source.pools
    .map((pool) => ({ ...pool, label: poolLabel(pool), isUnknown: pools && !known.has(poolLabel(pool)) }))
    .sort((a, b) => b.requests - a.requests);
  return (
    <>
      <div role="status">
        <Callout
          tone="success"
          title={t.imported(source.requests, format.dateTime(start), format.dateTime(source.end))}
        >
          <ul className="wrap-anywhere">
            {[...source.assumed.slice(0, MOST_ASSUMPTIONS), t.startsEmpty].map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </Callout>
      </div>
      {source.unknownVendors.length === 0 && <AddPools pools={rows} reported={source.series?.inventory.pools} />}
      <SampleRows history={history} />
      <WarningList
        warnings={warnings.filter(({ code }) => !ASKED.includes(code))}
        lineCount={source.linesNotUnderstood}
      />
      <DataTable
        label={t.pools}
        headings={[t.pool, ...[t.requests, t.estimated, t.median].map(numeric)]}
        isStacked
        rows={rows}
        first={20}
      >
        {({ label, isUnknown, requests, estimated, medianDurationMs }) => (
          <tr key={label}>
            <td className="wrap-anywhere">
              {label} {isUnknown && <Badge tone="warning">{t.notInInventory}</Badge>}
            </td>
            <FigureCell label={t.requests}>{format.number(requests)}</FigureCell>
            <FigureCell label={t.estimated}>{format.number(estimated)}</FigureCell>
            <FigureCell label={t.median}>{format.duration(medianDurationMs)}</FigureCell>
          </tr>
        )}
      </DataTable>
    </>
  );
}
