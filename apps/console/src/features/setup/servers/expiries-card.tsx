import { addressOf, ownSeats, poolLabel } from "@usher/engine";
import { memo, type ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { DataTable, numeric } from "../../../ui/data-table.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { ExpiryDate } from "./expiry-date.tsx";
import { messages } from "./messages.ts";
import { useLivePools } from "./use-live-pools.ts";

/** Every expiry date that is saved or polled, the soonest first. */
export const ExpiriesCard = memo(function ExpiriesCard(): ReactNode {
  const t = useMessages(messages);
  const pools = useLivePools()?.pools ?? [];
  const expiries = pools
    .flatMap((pool) =>
      pool.servers.flatMap((server) =>
        (server.expiries ?? []).map((expiry, at) => ({ ...expiry, at, pool: poolLabel(pool), server })),
      ),
    )
    .sort((a, b) => a.date.localeCompare(b.date));
  if (expiries.length === 0) return null;
  return (
    <Card title={t.expiries} flush>
      <DataTable
        label={t.expiries}
        headings={[t.fields.expires, t.pool, t.server, numeric(t.fields.expiringSeats)]}
        rows={expiries}
        first={8}
      >
        {({ date, seats, at, pool, server }) => (
          <tr key={JSON.stringify([pool, server.id, at])}>
            <td>
              <ExpiryDate date={date} />
            </td>
            <td>
              <PoolLink pool={pool} />
            </td>
            <td>{addressOf(server)}</td>
            <td className="text-right whitespace-nowrap">{t.expiringShare(seats, ownSeats(server))}</td>
          </tr>
        )}
      </DataTable>
    </Card>
  );
});
