import type { UsageAnswer } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { Gaps, LeftOut } from "../usage/left-out.tsx";
import { messages as usageMessages } from "../usage/messages.ts";
import { presetPeriod } from "../usage/period-fields.tsx";
import { figuresOf, Totals, useUsage } from "../usage/usage-report.tsx";
import { POOL_FIGURES } from "../usage/usage-table.tsx";
import { messages } from "./messages.ts";

export function MonthCard({ pool }: { pool: string }): ReactElement {
  const t = useMessages(messages);
  const { empty, liveHelp } = useMessages(usageMessages);
  const usage = useUsage({ pool, ...presetPeriod("days30", useSession().timeZone) });

  function renderMonth(report: UsageAnswer): ReactElement {
    const row = report.by.pool.find(({ name }) => name === pool);
    if (row === undefined) return <p className="px-4 py-3 text-muted">{empty}</p>;
    return (
      <>
        <Totals figures={row} names={[...POOL_FIGURES, ...figuresOf(row)]} />
        <p className="border-t px-4 py-2 text-xs text-muted">{liveHelp}</p>
      </>
    );
  }

  const more = (
    <ButtonLink size="sm" to="/usage" search={{ pool }}>
      {t.toUsage}
    </ButtonLink>
  );
  return (
    <>
      <Card flush title={t.month} actions={more}>
        <QueryState query={usage}>{renderMonth}</QueryState>
      </Card>
      {usage.data && <LeftOut report={usage.data} />}
      {usage.data && <Gaps report={usage.data} isPrinting={false} />}
    </>
  );
}
