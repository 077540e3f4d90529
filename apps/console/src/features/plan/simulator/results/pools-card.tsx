import { poolLabel } from "@usher/engine";
import { MEASURES, type PoolTotals, type Report, simulatorWording, TotalsCounter } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { PoolLink } from "../../../../ui/pool-link.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";
import { useWaitFormat } from "./use-wait-format.ts";

/** A pool that is only drawn on may have been used on one side alone. */
function onBothSides(saved: PoolTotals[], draft: PoolTotals[]): { before: PoolTotals; after: PoolTotals }[] {
  const unused = (pool: PoolTotals): PoolTotals => ({ ...pool, ...new TotalsCounter().finish() });
  const pairs = new Map(saved.map((before) => [poolLabel(before), { before, after: unused(before) }]));
  for (const after of draft)
    pairs.set(poolLabel(after), { before: pairs.get(poolLabel(after))?.before ?? unused(after), after });
  return [...pairs.values()];
}

/** The site's figures again for each pool, since a gain in one can hide a loss in another. */
export function PoolsCard({ report: { saved, draft = saved } }: { report: Report }): ReactElement | null {
  const t = useMessages(messages);
  const { measures } = useMessages(simulatorWording);
  const { number } = useFormat();
  const wait = useWaitFormat();
  const pools = onBothSides(saved.pools, draft.pools);
  const [shown, pager] = usePage(pools);
  if (pools.length < 2) return null;

  const hasDesktops = saved.outside.requests > 0;
  const amounts = [
    t.serverColumns.jobs,
    ...MEASURES.map(({ name }) => measures[name]),
    ...(hasDesktops ? [t.foundNoSeat] : []),
  ];
  return (
    <Card title={t.byPool} description={t.byPoolHelp} flush>
      <DataTable label={t.byPool} headings={[t.pool, ...amounts.map((label) => numeric(label))]} rows={shown}>
        {({ before, after }) => (
          <tr key={poolLabel(before)}>
            <th scope="row" className="min-w-32 font-medium wrap-anywhere">
              <PoolLink pool={before} />
            </th>
            <td className="text-right">{number(before.jobs.asked)}</td>
            {MEASURES.map(({ name, read, isDuration }) => (
              <td key={name} className="text-right whitespace-nowrap">
                {isDuration && before.jobs.asked === 0 ? (
                  "–"
                ) : (
                  <BeforeAndAfter
                    saved={read(before)}
                    draft={read(after)}
                    show={isDuration ? wait : (value) => number(value ?? 0, 2)}
                  />
                )}
              </td>
            ))}
            {hasDesktops && (
              <td className="text-right">
                <BeforeAndAfter saved={before.outside.foundNoSeat} draft={after.outside.foundNoSeat} />
              </td>
            )}
          </tr>
        )}
      </DataTable>
      {pager}
    </Card>
  );
}
