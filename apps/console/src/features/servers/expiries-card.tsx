import { addressOf, type Pool, poolLabel } from "@usher/engine";
import { memo, type ReactNode } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Card } from "../../ui/card.tsx";
import { Paged } from "../../ui/paged.tsx";
import { ExpiryDate } from "./expiry-date.tsx";
import { messages } from "./messages.ts";

interface ExpiriesCardProps {
  pools: readonly Pool[];
  onSelect: (key: string) => void;
}

/** Every saved expiry date, the soonest first. */
export const ExpiriesCard = memo(function ExpiriesCard({ pools, onSelect }: ExpiriesCardProps): ReactNode {
  const t = useMessages(messages);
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
      <Paged items={expiries} first={8}>
        {(shown) => (
          <table aria-label={t.expiries} className="data-table">
            <thead>
              <tr>
                <th>{t.fields.expires}</th>
                <th>{t.pool}</th>
                <th>{t.server}</th>
                <th className="text-right">{t.fields.expiringSeats}</th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ date, seats, at, pool, server }) => (
                <tr key={JSON.stringify([pool, server.id, at])}>
                  <td>
                    <ExpiryDate date={date} />
                  </td>
                  <td>
                    <button type="button" className="link text-left" onClick={() => onSelect(pool)}>
                      {pool}
                    </button>
                  </td>
                  <td>{addressOf(server)}</td>
                  <td className="text-right whitespace-nowrap">{t.expiringShare(seats, server.total)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Paged>
    </Card>
  );
});
