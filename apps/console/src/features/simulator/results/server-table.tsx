import type { PoolDemand, Report } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";

export function ServerTable({ report: { saved, draft }, pool }: { report: Report; pool: PoolDemand }): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const columns = ["peak", "jobs", "seatHours", "cost"] as const;
  const [servers, pager] = usePage(
    saved.servers
      .map((before, position) => ({ before, after: draft?.servers[position] }))
      .filter(({ before }) => before.vendor === pool.vendor && before.feature === pool.feature),
  );
  return (
    <>
      <table className="data-table" aria-label={t.servers}>
        <thead>
          <tr>
            <th>{t.server}</th>
            <th className="text-right">{t.capacity}</th>
            {columns.map((column) => (
              <th key={column} className="text-right">
                {t.serverColumns[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {servers.map(({ before, after }) => (
            <tr key={before.server}>
              <th scope="row" className="font-medium">
                {before.server}
              </th>
              <td className="text-right">{number(Math.min(before.total, before.limit ?? Infinity))}</td>
              {columns.map((column) => (
                <td key={column} className="text-right">
                  <BeforeAndAfter saved={before[column]} draft={after?.[column]} digits={column === "cost" ? 2 : 1} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </>
  );
}
