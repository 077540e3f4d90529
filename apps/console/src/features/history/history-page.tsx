import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { KINDS } from "@usher/server/policy/policy-set.ts";
import { History } from "lucide-react";
import { type ReactElement, useState } from "react";
import { json } from "../../api/client.ts";
import { policyApi } from "../../api/policy.ts";
import { useSession } from "../../api/session.ts";
import type { Search } from "../../app/router.tsx";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { SearchField } from "../../ui/search-field.tsx";
import { useDebounced } from "../../ui/use-debounced.ts";
import { ViewSwitch } from "./change-list.tsx";
import { messages } from "./messages.ts";
import { RestoreDialog, type RestoreTarget } from "./restore-dialog.tsx";
import { RevisionCard } from "./revision-card.tsx";
import { SimilarIds } from "./similar-ids.tsx";

export function HistoryPage(): ReactElement {
  const t = useMessages(messages);
  const { timeZone } = useSession();
  const search: Search = useSearch({ strict: false });
  const navigate = useNavigate();
  const [restoring, setRestoring] = useState<RestoreTarget>();

  const view = search.view === "json" ? "json" : "sentences";
  const kind = KINDS.find((each) => each === search.kind);
  const id = useDebounced(search.id?.trim() || undefined);
  const setSearch = (change: Search): void =>
    void navigate({ to: "/history", search: { ...search, ...change }, replace: true, resetScroll: false });

  const history = useInfiniteQuery({
    queryKey: ["history", "revisions", kind, id],
    queryFn: async ({ pageParam }) => ({
      ...(await json(policyApi.history.$get({ query: { kind, id, before: pageParam } }))),
      id,
    }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next?.toString(),
    placeholderData: keepPreviousData,
  });

  return (
    <Page title={t.title} description={t.description(timeZone)}>
      <div className="flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <SearchField
            label={t.findId}
            className="mr-auto w-80"
            value={search.id ?? ""}
            onChange={(value) => setSearch({ id: value || undefined, kind: undefined })}
          />
          <ViewSwitch value={view} onChange={(value) => setSearch({ view: value === "json" ? value : undefined })} />
        </div>
        <QueryState query={history}>
          {({ pages }) =>
            pages.flatMap((page) =>
              page.entries.map((entry) => (
                <RevisionCard
                  key={`${entry.revision} ${page.id}`}
                  entry={entry}
                  isLatest={entry.revision === page.revision}
                  isFiltered={page.id !== undefined}
                  view={view}
                  onRestore={setRestoring}
                />
              )),
            )
          }
        </QueryState>
        {history.data?.pages[0]?.entries.length === 0 && (
          <EmptyState
            className="card"
            icon={History}
            title={id ? t.noneFor(id) : t.emptyTitle}
            description={!id && t.emptyHelp}
          >
            {id && <SimilarIds text={id} onPick={(picked) => setSearch({ id: picked, kind: undefined })} />}
            {id && <Button onPress={() => setSearch({ id: undefined })}>{t.showAll}</Button>}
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
      {restoring && <RestoreDialog target={restoring} onClose={() => setRestoring(undefined)} />}
    </Page>
  );
}
