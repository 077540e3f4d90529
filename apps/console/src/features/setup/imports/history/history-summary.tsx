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
import { SampleRows } from "./sample-rows.tsx";

const MOST_ASSUMPTIONS = 20;
/** The form says these, beside the field that settles each. */
const ASKED = ["AsksAt", "AssumedStartDate", "UnknownVendor"];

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
