import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { poolLabel } from "@usher/engine";
import type { PoolRules } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { findApi } from "../../../api/find.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { ItemSentence } from "../../policy/rules/item-sentence.tsx";
import { ShowMore } from "../live/show-more.tsx";
import { messages } from "./messages.ts";

const FIRST_RULES = 10;

function Reaching({ pool, onLimit }: { pool: PoolRules; onLimit: (limit: number) => void }): ReactElement {
  const t = useMessages(messages);
  const { rules, total, reservations } = pool;
  if (total + reservations.length === 0) return <p className="px-4 py-3 text-muted">{t.noRules}</p>;
  return (
    <>
      <ol className="divide-y empty:hidden">
        {rules.map((rule) => (
          <ItemSentence key={rule.id} item={rule} />
        ))}
      </ol>
      <ShowMore shown={rules.length} total={total} onLimit={onLimit} />
      <Paged items={reservations} first={FIRST_RULES}>
        {(shown) => (
          <ul className={`divide-y empty:hidden ${total > 0 ? "border-t" : ""}`}>
            {shown.map((reservation) => (
              <ItemSentence key={reservation.id} item={reservation} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

export function RulesCard({ pool }: { pool: string }): ReactElement {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(FIRST_RULES);
  const query = useQuery({
    queryKey: ["pool-rules", pool, limit],
    queryFn: () => json(findApi.find["pool-rules"].$get({ query: { pool, limit: `${limit}` } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Card flush title={t.rules} description={t.rulesHelp}>
      <QueryState query={query}>
        {({ pools }) =>
          pools.map((each) => (
            <div key={each.feature}>
              {poolLabel(each) !== pool && (
                <h3 className="border-y bg-sunken px-4 py-1.5 font-medium">
                  {t.throughDraw} <PoolLink pool={each} />
                </h3>
              )}
              <Reaching pool={each} onLimit={setLimit} />
            </div>
          ))
        }
      </QueryState>
    </Card>
  );
}
