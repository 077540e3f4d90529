import type { PoolDemand, Report, ServerSummary, SideReport } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";

const COLUMNS = ["capacity", "peak", "jobs", "seatHours", "outsideSeatHours", "cost"] as const;
const OF_SEATS: readonly string[] = ["capacity", "seatHours", "outsideSeatHours"];

export function ServerTable({ report: { saved, draft }, pool }: { report: Report; pool: PoolDemand }): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const inPool = (side: SideReport | undefined): Map<string, ServerSummary> =>
    new Map(
      side?.servers
        .filter(({ vendor, feature }) => vendor === pool.vendor && feature === pool.feature)
        .map((each) => [each.server, each]),
    );
  const [before, after] = [inPool(saved), inPool(draft ?? saved)];
  const [servers, pager] = usePage([...new Set([...before.keys(), ...after.keys()])]);
  const read = (server: ServerSummary | undefined, column: (typeof COLUMNS)[number]): number =>
    column === "capacity" ? Math.min(server?.total ?? 0, server?.limit ?? Infinity) : (server?.[column] ?? 0);
  // The seats of a pool without a count stand under the pools that it draws on.
  const isCounted = [...before.values(), ...after.values()].some(({ total }) => total !== undefined);
  const columns = COLUMNS.filter((column) => column !== "outsideSeatHours" || saved.outside.requests > 0).filter(
    (column) => isCounted || !OF_SEATS.includes(column),
  );
  return (
    <>
      <DataTable
        label={t.servers}
        headings={[t.server, ...columns.map((column) => numeric(t.serverColumns[column]))]}
        rows={servers}
      >
        {(server) => (
          <tr key={server}>
            <th scope="row" className="min-w-32 font-medium wrap-anywhere">
              {server}
            </th>
            {columns.map((column) => (
              <td key={column} className="text-right">
                <BeforeAndAfter
                  saved={read(before.get(server), column)}
                  draft={read(after.get(server), column)}
                  show={(value) => number(value, column === "cost" ? 2 : 1)}
                />
              </td>
            ))}
          </tr>
        )}
      </DataTable>
      {pager}
    </>
  );
}
