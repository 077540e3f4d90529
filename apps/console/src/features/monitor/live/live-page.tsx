import { useSearch } from "@tanstack/react-router";
import type { Outcome } from "@usher/engine";
import type { Stats } from "@usher/server/contract";
import { Server } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useChangeSearch } from "../../../ui/search.ts";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { OutcomeBadge } from "../../policy/explanation/outcome-badge.tsx";
import { BudgetsCard } from "../budgets/budgets-card.tsx";
import { ActivityCard } from "./activity-card.tsx";
import { AgentsCard } from "./agents-card.tsx";
import { usePools } from "./live-api.ts";
import { LoadCard } from "./load-card.tsx";
import { messages } from "./messages.ts";
import { PoolsCard } from "./pools-card.tsx";
import { QueueCard } from "./queue-card.tsx";

const FIRST_POOLS = 5;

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

function NoPools(): ReactElement {
  const t = useMessages(messages);
  return (
    <Card flush>
      <EmptyState icon={Server} title={t.noPools} description={t.noPoolsHint}>
        <ButtonLink to="/servers">{t.toServers}</ButtonLink>
      </EmptyState>
    </Card>
  );
}

export function LivePage(): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { q: search = "" } = useSearch({ from: "/app/live" });
  const change = useChangeSearch<"live">();
  const [limit, setLimit] = useState(FIRST_POOLS);
  const pools = usePools(useDebounced(search.trim()), limit);

  return (
    <Page
      title={t.title}
      description={pools.data && t.updated(format.time(pools.dataUpdatedAt || Date.now()), format.timeZone)}
      actions={pools.data && <Totals decisions={pools.data.decisions} />}
    >
      <QueryState query={pools}>
        {(page) => (
          <>
            <AgentsCard />
            {page.summary.pools === 0 ? (
              <NoPools />
            ) : (
              <>
                <PoolsCard
                  page={page}
                  search={search}
                  onSearch={(q) => change({ q: q || undefined })}
                  onLimit={setLimit}
                />
                <BudgetsCard />
                <QueueCard />
                <LoadCard />
              </>
            )}
            <ActivityCard />
          </>
        )}
      </QueryState>
    </Page>
  );
}
