import { useInfiniteQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import type { Proposal } from "@usher/server/contract";
import { GitPullRequestArrow } from "lucide-react";
import type { ReactElement } from "react";
import { json } from "../../../api/client.ts";
import { proposalsApi } from "../../../api/proposals.ts";
import { useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { SEARCH } from "../../../ui/search.ts";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { StateBadges } from "./state-badges.tsx";

const REFRESH_MS = 15_000;

function ProposalRow({ proposal }: { proposal: Proposal }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { id, title, author, editCount, scheduled, updatedAt } = proposal;
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <Link
          to="/proposals/$id"
          params={{ id }}
          className="mr-2 rounded-xs font-medium hover:text-accent hover:underline"
        >
          {title}
        </Link>
        <StateBadges proposal={proposal} />
        <p className="text-xs text-muted">{t.summary(id, author, editCount)}</p>
      </div>
      <p className="text-xs text-muted">
        {scheduled ? t.due(format.dateTime(scheduled.at)) : t.updated(format.dateTime(updatedAt))}
      </p>
    </li>
  );
}

export function ProposalsPage(): ReactElement {
  const t = useMessages(messages);
  const { requireApproval } = useSession();
  const navigate = useNavigate();
  const { state = "active" } = useSearch({ from: "/app/proposals" });
  const query = useInfiniteQuery({
    queryKey: ["proposals", "listed", state],
    queryFn: ({ pageParam }) => json(proposalsApi.$get({ query: { state, before: pageParam } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next?.toString(),
    select: ({ pages }) => pages.flatMap(({ proposals }) => proposals),
    refetchInterval: REFRESH_MS,
  });

  const groups = (
    <SegmentedControl
      label={t.show}
      value={state}
      options={SEARCH.proposals.state.map((value) => ({ value, label: t.groups[value] }))}
      onChange={(chosen) => navigate({ to: "/proposals", search: { state: chosen }, replace: true })}
    />
  );
  return (
    <Page title={t.title} description={requireApproval ? t.descriptionWithApproval : t.description} actions={groups}>
      <QueryState query={query}>
        {(proposals) =>
          proposals.length === 0 ? (
            <EmptyState className="card" icon={GitPullRequestArrow} title={t.none[state]} description={t.noneHelp} />
          ) : (
            <ul aria-label={t.title} className="card divide-y">
              {proposals.map((proposal) => (
                <ProposalRow key={proposal.id} proposal={proposal} />
              ))}
            </ul>
          )
        }
      </QueryState>
      {query.hasNextPage && (
        <Button className="self-center" isPending={query.isFetchingNextPage} onPress={() => query.fetchNextPage()}>
          {t.older}
        </Button>
      )}
    </Page>
  );
}
