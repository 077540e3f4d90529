import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import type { UsageListProps } from "./left-out.tsx";
import { messages } from "./messages.ts";

export function NoSeat({ report: { noSeat, counts }, isPrinting }: UsageListProps): ReactNode {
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
