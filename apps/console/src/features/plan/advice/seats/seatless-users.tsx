import type { SeatAdvice } from "@usher/advice";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";

/** Who would have found no seat at a desktop, and when. */
export function SeatlessUsers({ advice: { seatless, start } }: { advice: SeatAdvice }): ReactElement[] {
  const t = useMessages(messages);
  const { number, dateTime } = useFormat();
  const timeAt = (atMs: number): string => dateTime(Date.parse(start) + atMs);
  const isNobody = seatless.every(({ users }) => users.length === 0);
  return seatless.slice(isNobody ? -1 : 0).map(({ seats, users }) => (
    <div key={seats}>
      <h3 className="font-medium">{t.seatless(seats, users.length)}</h3>
      {users.length > 0 && (
        <DataTable
          label={t.seatless(seats, users.length)}
          headings={[t.user, numeric(t.times), t.firstTime, t.lastTime]}
          rows={users}
          first={5}
        >
          {({ name, requests, foundNoSeat, firstAtMs, lastAtMs }) => (
            <tr key={name}>
              <th scope="row" className="wrap-anywhere">
                {name}
              </th>
              <td className="text-right">
                {number(foundNoSeat)} / {number(requests)}
              </td>
              <td>{timeAt(firstAtMs)}</td>
              <td>{timeAt(lastAtMs)}</td>
            </tr>
          )}
        </DataTable>
      )}
    </div>
  ));
}
