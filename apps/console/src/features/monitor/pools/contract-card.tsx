import { isPrepaid } from "@usher/advice";
import { isSamePool, ownSeats, type Pool, type Server } from "@usher/engine";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { ServerAddress } from "../../../ui/server-address.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { ExpiryDate } from "../../setup/servers/expiry-date.tsx";
import { messages as serverMessages } from "../../setup/servers/messages.ts";
import { usePoolNow } from "../live/live-api.ts";
import { messages } from "./messages.ts";

export function ContractCard({ pool }: { pool: Pool }): ReactElement {
  const t = useMessages(messages);
  const { expiringShare } = useMessages(serverMessages);
  const { number } = useFormat();
  // Polls add dates, and correct totals.
  const servers: Server[] = usePoolNow(pool).data?.pools.find((each) => isSamePool(each, pool))?.servers ?? [];

  function price(server: Server): string {
    const { costPerSeatHour, pricePerSeatYear } = server;
    if (!isPrepaid(server)) return t.metered(number(costPerSeatHour, 4));
    if (pricePerSeatYear === undefined) return t.noPrice;
    return t.prepaid(number(pricePerSeatYear, 2), number(pricePerSeatYear * ownSeats(server), 0));
  }

  return (
    <Card flush title={t.contract}>
      <DataTable label={t.contract} headings={t.contractColumns} isStacked rows={servers}>
        {(server) => (
          <tr key={server.id} className="*:align-top">
            <td>
              <ServerAddress host={server.host} port={server.port} />
            </td>
            <td>{price(server)}</td>
            <td>
              {!server.expiries?.length && <span className="text-muted">{t.noExpiry}</span>}
              {server.expiries
                ?.toSorted((a, b) => a.date.localeCompare(b.date))
                .map(({ date, seats }, at) => (
                  <div key={at}>
                    <ExpiryDate date={date} />{" "}
                    {seats !== undefined && (
                      <span className="text-muted">{expiringShare(seats, ownSeats(server))}</span>
                    )}
                  </div>
                ))}
            </td>
          </tr>
        )}
      </DataTable>
    </Card>
  );
}
