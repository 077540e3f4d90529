import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { type Pool, poolLabel } from "@usher/engine";
import { Lightbulb, Pencil, SearchX } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { poolsQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import { Page } from "../../../ui/page.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { HolderList } from "../live/holder-list.tsx";
import { usePoolNow } from "../live/live-api.ts";
import { LoadCard } from "../live/load-card.tsx";
import { messages as liveMessages } from "../live/messages.ts";
import { PoolsTable } from "../live/pools-card.tsx";
import { QueueCard } from "../live/queue-card.tsx";
import { ContractCard } from "./contract-card.tsx";
import { messages } from "./messages.ts";
import { MonthCard } from "./month-card.tsx";
import { RulesCard } from "./rules-card.tsx";

const FIRST_HOLDERS = 10;

const PoolAdvice = onDemand(async () => (await import("./pool-advice.tsx")).PoolAdvice);

/** Advice replays the history many times, so it waits to be asked for. */
function AdviceCard({ pool }: { pool: Pool }): ReactNode {
  const t = useMessages(messages);
  const [isAsked, setIsAsked] = useState(false);
  if (isAsked) return <PoolAdvice pool={pool} />;
  return (
    <Card title={t.advice}>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Button icon={Lightbulb} onPress={() => setIsAsked(true)}>
          {t.askAdvice}
        </Button>
        <p className="text-muted">{t.adviceHelp}</p>
      </div>
    </Card>
  );
}

function SeatsCard({ pool, inventory }: { pool: Pool; inventory: readonly Pool[] }): ReactElement {
  const t = useMessages(messages);
  const query = usePoolNow(pool);
  const products = inventory.filter(
    ({ vendor, draws }) => vendor === pool.vendor && draws?.some(({ feature }) => feature === pool.feature),
  );
  return (
    <Card flush title={t.seatsNow}>
      <QueryState query={query}>
        {({ pools }) => <PoolsTable pools={pools} isNamed={Boolean(pool.draws?.length)} />}
      </QueryState>
      {products.length > 0 && (
        <p className="flex flex-wrap gap-x-3 gap-y-1.5 border-t px-4 py-2">
          <span className="text-muted">{t.drawnOnBy}</span>
          {products.map((product) => (
            <PoolLink key={product.feature} pool={product} />
          ))}
        </p>
      )}
    </Card>
  );
}

function HoldersCard({ pool }: { pool: string }): ReactElement {
  const t = useMessages(liveMessages);
  const [text, setText] = useState("");
  const search = useDebounced(text.trim());
  const field = <SearchField label={t.search} value={text} onChange={setText} className="w-64" />;
  return (
    <Card flush title={t.holders} actions={field}>
      <HolderList pool={pool} search={search} first={FIRST_HOLDERS} />
    </Card>
  );
}

export function PoolPage(): ReactElement {
  const t = useMessages(messages);
  const { toServers } = useMessages(liveMessages);
  const label = poolLabel(useParams({ from: "/app/pools/$vendor/$feature" }));
  const inventory = useQuery(poolsQuery);
  const pool = inventory.data?.pools.find((each) => poolLabel(each) === label);
  const edit = useCan("editor") && pool && (
    <ButtonLink to="/servers" search={{ pool: label }} icon={Pencil}>
      {t.edit}
    </ButtonLink>
  );
  return (
    // No card may go on showing the pool before while the next one loads.
    <Page key={label} title={label} actions={edit}>
      <QueryState query={inventory}>
        {({ pools }) =>
          pool === undefined ? (
            <EmptyState icon={SearchX} title={t.unknown} description={t.unknownHelp} className="card">
              <ButtonLink to="/servers">{toServers}</ButtonLink>
            </EmptyState>
          ) : (
            <>
              <SeatsCard pool={pool} inventory={pools} />
              <HoldersCard pool={label} />
              <QueueCard pool={label} />
              <RulesCard pool={label} />
              <LoadCard pool={label} />
              <MonthCard pool={label} />
              {!pool.draws?.length || pool.servers.some(({ total }) => total !== undefined) ? (
                <>
                  <ContractCard pool={pool} />
                  {pool.servers.length > 0 && <AdviceCard pool={pool} />}
                </>
              ) : (
                <Card title={t.contract}>
                  <p className="flex flex-wrap gap-x-3 gap-y-1.5">
                    <span className="text-muted">{t.paidElsewhere}</span>
                    {pool.draws?.map(({ feature }) => (
                      <PoolLink key={feature} pool={{ vendor: pool.vendor, feature }} />
                    ))}
                  </p>
                </Card>
              )}
            </>
          )
        }
      </QueryState>
    </Page>
  );
}
