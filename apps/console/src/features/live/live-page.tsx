import type { Stats } from "@usher/server/live/reports/stats.ts";
import type { Outcome } from "@usher/server/live/state/live-state.ts";
import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { OutcomeBadge } from "../explanation/outcome-badge.tsx";
import { ActivityCard } from "./activity-card.tsx";
import { useStats } from "./live-api.ts";
import { messages } from "./messages.ts";
import { PoolsCard } from "./pools-card.tsx";

function Totals({ decisions }: Pick<Stats, "decisions">): ReactElement | null {
  const t = useMessages(messages);
  const format = useFormat();
  const counts = Object.entries(decisions).filter(([, count]) => count > 0);
  if (counts.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
      <span className="text-xs text-muted">{t.totals}</span>
      {counts.map(([outcome, count]) => (
        <span key={outcome} className="flex items-center gap-1.5 font-medium tabular-nums">
          <OutcomeBadge outcome={outcome as Outcome} /> {format.number(count)}
        </span>
      ))}
    </div>
  );
}

export function LivePage(): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const stats = useStats();
  return (
    <Page
      title={t.title}
      description={stats.data && t.updated(format.time(stats.dataUpdatedAt || Date.now()), format.timeZone)}
      actions={stats.data && <Totals decisions={stats.data.decisions} />}
    >
      <QueryState query={stats}>
        {({ pools }) => (
          <>
            <PoolsCard pools={pools} />
            <ActivityCard />
          </>
        )}
      </QueryState>
    </Page>
  );
}
