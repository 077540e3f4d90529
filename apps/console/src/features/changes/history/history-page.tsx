import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { History } from "lucide-react";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { policyApi } from "../../../api/policy.ts";
import { useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useChangeSearch } from "../../../ui/search.ts";
import { SearchField } from "../../../ui/search-field.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { ViewSwitch } from "../../policy/preview/change-list.tsx";
import { messages } from "./messages.ts";
import { RestoreDialog, type RestoreTarget } from "./restore-dialog.tsx";
import { RevisionCard } from "./revision-card.tsx";

export function HistoryPage(): ReactElement {
  const t = useMessages(messages);
  const { timeZone } = useSession();
  const search = useSearch({ from: "/app/history" });
  const setSearch = useChangeSearch<"history">();
  const [restoring, setRestoring] = useState<{ target: RestoreTarget; seenRevision: number }>();

  const { kind, id, view = "sentences" } = search;
  const q = useDebounced(search.q?.trim() || undefined);
  const sought = q ?? id;

  const history = useInfiniteQuery({
    queryKey: ["history", "revisions", kind, id, q],
    queryFn: async ({ pageParam }) => ({
      ...(await json(policyApi.history.$get({ query: { kind, id, q, before: pageParam } }))),
      sought,
    }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next?.toString(),
    placeholderData: keepPreviousData,
  });

  function closeRestore(): void {
    setRestoring(undefined);
    void history.refetch();
  }

  const showAll = (
    <Button size="sm" onPress={() => setSearch({ q: undefined, id: undefined, kind: undefined })}>
      {t.showAll}
    </Button>
  );
  return (
    <Page title={t.title} description={t.description(timeZone)}>
      <div className="flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <SearchField
            label={t.search}
            className="mr-auto w-80 max-w-full"
            value={search.q ?? ""}
            onChange={(value) => setSearch({ q: value || undefined, id: undefined, kind: undefined })}
          />
          <ViewSwitch value={view} onChange={(value) => setSearch({ view: value === "json" ? value : undefined })} />
        </div>
        {id && (
          <Callout tone="neutral" actions={showAll}>
            {t.onlyItem(id)}
          </Callout>
        )}
        <QueryState query={history}>
          {({ pages }) =>
            pages.flatMap((page) =>
              page.entries.map((entry) => (
                <RevisionCard
                  key={`${entry.revision} ${page.sought}`}
                  entry={entry}
                  isLatest={entry.revision === page.revision}
                  isFiltered={page.sought !== undefined}
                  view={view}
                  onRestore={(target) => setRestoring({ target, seenRevision: pages[0]?.revision ?? 0 })}
                />
              )),
            )
          }
        </QueryState>
        {history.data?.pages[0]?.entries.length === 0 && (
          <EmptyState
            className="card"
            icon={History}
            title={sought ? t.noneFor(sought) : t.emptyTitle}
            description={!sought && t.emptyHelp}
          >
            {q && showAll}
          </EmptyState>
        )}
        {history.hasNextPage && (
          <Button
            className="self-center"
            isPending={history.isFetchingNextPage}
            onPress={() => history.fetchNextPage()}
          >
            {t.older}
          </Button>
        )}
      </div>
      {restoring && <RestoreDialog {...restoring} onClose={closeRestore} />}
    </Page>
  );
}
