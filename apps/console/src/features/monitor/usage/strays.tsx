import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { DataTable, numeric } from "../../../ui/data-table.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import type { UsageListProps } from "./left-out.tsx";
import { messages } from "./messages.ts";

export function Strays({ report: { strays, counts }, isPrinting }: UsageListProps): ReactNode {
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
