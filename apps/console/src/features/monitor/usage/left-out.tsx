import type { UsageAnswer } from "@usher/server/contract";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";

const MOST_NAMED = 8;

function usePoolNames(): (pools: string[]) => string {
  const t = useMessages(messages);
  return (pools) => {
    const named = pools.slice(0, MOST_NAMED).join(", ");
    return pools.length > MOST_NAMED ? t.andMore(named, pools.length - MOST_NAMED) : named;
  };
}

/** What the totals lack, or have that is not real. */
export function LeftOut({ report }: { report: UsageAnswer }): ReactElement {
  const t = useMessages(messages);
  const names = usePoolNames();
  const { hasSamples, unknownPools, desktopsMissing } = report;
  const addServer = (
    <ButtonLink size="sm" to="/servers" className="print:hidden">
      {t.addServer}
    </ButtonLink>
  );
  return (
    <>
      {hasSamples && <Callout>{t.samples}</Callout>}
      {unknownPools.length > 0 && (
        <Callout tone="warning" actions={addServer}>
          {t.unknownPools(names(unknownPools))}
        </Callout>
      )}
      {desktopsMissing.length > 0 && <Callout tone="warning">{t.desktopsMissing(names(desktopsMissing))}</Callout>}
    </>
  );
}

export interface UsageListProps {
  report: UsageAnswer;
  /** On paper, a list shows all its rows. */
  isPrinting: boolean;
}

export function Gaps({ report: { gaps, counts }, isPrinting }: UsageListProps): ReactNode {
  const t = useMessages(messages);
  const { dateTime, duration } = useFormat();
  const names = usePoolNames();
  if (gaps.length === 0) return null;
  const cut = counts.gaps > gaps.length ? t.firstOf(gaps.length, counts.gaps) : "";
  return (
    <Card title={t.gaps} description={`${t.gapsHelp} ${cut}`} flush>
      <DataTable label={t.gaps} headings={t.gapColumns} rows={gaps} first={isPrinting ? undefined : 5}>
        {({ from, to, pools }) => (
          <tr key={from + to}>
            <td>{dateTime(from)}</td>
            <td className="whitespace-nowrap">{duration(Date.parse(to) - Date.parse(from))}</td>
            <td className="min-w-32 wrap-anywhere">{names(pools)}</td>
          </tr>
        )}
      </DataTable>
    </Card>
  );
}
