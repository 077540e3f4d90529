import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ArrowLeft } from "lucide-react";
import { type ReactElement, useState } from "react";
import { json } from "../../api/client.ts";
import { findApi } from "../../api/find.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { HolderList } from "../monitor/live/holder-list.tsx";
import { QueueCard } from "../monitor/live/queue-card.tsx";
import { ShowMore } from "../monitor/live/show-more.tsx";
import { ItemSentence } from "../policy/rules/item-sentence.tsx";
import { messages } from "./messages.ts";
import type { Person } from "./results.ts";

const FIRST_ROWS = 5;

/** What a user or one of their jobs holds and waits for, and the rules that name them. */
export function PersonView({ user, job, onBack }: Person & { onBack: () => void }): ReactElement {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(FIRST_ROWS);
  const query = useQuery({
    queryKey: ["user-rules", user, limit],
    queryFn: () => json(findApi.find["user-rules"].$get({ query: { user, limit: `${limit}` } })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <div className="flex items-center gap-2">
        <Button autoFocus variant="ghost" size="sm" icon={ArrowLeft} aria-label={t.back} onPress={onBack} />
        <p className="min-w-0 text-base font-semibold wrap-anywhere">{job === undefined ? user : t.jobOf(job, user)}</p>
      </div>
      <QueryState query={query}>
        {({ namings, total, recordNames }) => (
          <>
            <Card flush title={t.holds} description={!recordNames && t.namesOff}>
              <HolderList user={user} job={job} only={recordNames ? undefined : "admitted"} first={FIRST_ROWS} />
            </Card>
            <QueueCard user={user} job={job} />
            <Card flush title={t.naming(user)} description={t.namingHelp}>
              {total === 0 && <p className="px-4 py-3 text-muted">{t.noNaming}</p>}
              <ol className="divide-y empty:hidden">
                {namings.map(({ item, lists }, at) => (
                  <ItemSentence key={at} item={item}>
                    {lists.map((id) => (
                      <span key={id} className="text-xs text-muted wrap-anywhere">
                        {t.through}{" "}
                        <Link to="/lists/edit/$id" params={{ id }} className="link">
                          {id}
                        </Link>
                      </span>
                    ))}
                  </ItemSentence>
                ))}
              </ol>
              <ShowMore shown={namings.length} total={total} onLimit={setLimit} />
            </Card>
          </>
        )}
      </QueryState>
    </>
  );
}
