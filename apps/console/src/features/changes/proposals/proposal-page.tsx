import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import type { ProposalDetail, Review } from "@usher/server/contract";
import { type ReactElement, useEffect, useState } from "react";
import { json } from "../../../api/client.ts";
import { invalidatePolicy, policyApi } from "../../../api/policy.ts";
import { hasEnded, proposalApi, proposalQuery } from "../../../api/proposals.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { CompareEdits } from "../../plan/compare/compare-edits.tsx";
import { plainEdits } from "../../policy/draft/edits.ts";
import { ObjectionList } from "../../policy/draft/objection-list.tsx";
import { ChangesCard } from "../../policy/preview/changes-card.tsx";
import { FindingChanges } from "../../policy/preview/finding-changes.tsx";
import { usePreview } from "../../policy/preview/use-preview.ts";
import { ChangeMenu } from "./change-menu.tsx";
import { ConflictNotice } from "./conflict-notice.tsx";
import { Discussion } from "./discussion.tsx";
import { messages } from "./messages.ts";
import { ProposalActions } from "./proposal-actions.tsx";
import { StateBadges } from "./state-badges.tsx";
import { StateNotice } from "./state-notice.tsx";

const REFRESH_MS = 5000;

function CheckResults({ review }: { review: Review }): ReactElement {
  const t = useMessages(messages);
  const { checks, brokenChecks, deniesEverything } = review;
  const broken = new Set(brokenChecks.map(({ id }) => id));
  const others = checks.filter(({ id }) => !broken.has(id));
  const failing = others.filter(({ passed }) => !passed).map(({ id }) => id);
  return (
    <>
      <ObjectionList brokenChecks={brokenChecks} deniesEverything={deniesEverything} />
      {failing.length > 0 && <p className="text-warning wrap-anywhere">{t.failAnyway(failing.join(", "))}</p>}
      <p className="text-muted">
        {checks.length === 0 ? t.noChecks : t.checksPass(others.length - failing.length, checks.length)}
      </p>
    </>
  );
}

/** A review holds for one revision of the saved set, so it is made again when someone saves. */
function useSaveWatch(reviewedRevision: number | undefined): void {
  const { data: latest = 0 } = useQuery({
    queryKey: ["latest-revision"],
    queryFn: async () => (await json(policyApi.history.$get({ query: { before: "0" } }))).revision,
    enabled: reviewedRevision !== undefined,
    refetchInterval: REFRESH_MS,
  });
  useEffect(() => {
    if (reviewedRevision !== undefined && latest > reviewedRevision) void invalidatePolicy();
  }, [latest, reviewedRevision]);
}

function ProposalView({ proposal }: { proposal: ProposalDetail }): ReactElement {
  const t = useMessages(messages);
  const { id, version, edits, conflicted } = proposal;
  const isActive = !hasEnded(proposal);
  const { preview, analysis, more } = usePreview([id, version, isActive, conflicted], (query, signal) =>
    json(proposalApi.review.$get({ param: { id }, query }, { init: { signal } })),
  );
  // The page follows the proposal, so it could change under the eyes of someone who is about to approve it.
  const [readVersion, markRead] = useState(version);
  const isUnread = isActive && version > readVersion;
  const onAmended = (amended: ProposalDetail): void => markRead(amended.version);
  const isShown = preview.isSuccess && !preview.isPlaceholderData;
  const obstacles = preview.data?.obstacles ?? [];
  useSaveWatch(isActive ? preview.data?.revision : undefined);

  return (
    <Page
      title={proposal.title}
      description={
        <>
          <StateBadges proposal={proposal} /> {t.summary(id, proposal.author, proposal.editCount)}
        </>
      }
      actions={
        isActive && (
          <ProposalActions
            proposal={proposal}
            isReady={isShown && !isUnread && obstacles.length === 0}
            onAmended={onAmended}
          />
        )
      }
    >
      {isUnread && (
        <Callout
          tone="warning"
          title={t.amendedMeanwhile}
          actions={
            <Button size="sm" onPress={() => markRead(version)}>
              {t.haveRead}
            </Button>
          }
        >
          {t.amendedMeanwhileHelp}
        </Callout>
      )}
      <StateNotice proposal={proposal} />
      {isActive && obstacles.length > 0 && (
        <Callout tone="danger" title={t.noLongerValid}>
          {[...new Set(obstacles)].map((obstacle) => (
            <p key={obstacle}>{obstacle}</p>
          ))}
        </Callout>
      )}
      {isActive && isShown && (
        <ConflictNotice proposal={proposal} conflicts={preview.data.conflicts} onAmended={onAmended} />
      )}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="flex min-w-0 flex-col gap-4">
          {proposal.description && <p className="card p-4 whitespace-pre-wrap wrap-anywhere">{proposal.description}</p>}
          <QueryState query={preview}>
            {(review) =>
              review.changes.length === 0 ? (
                <Callout tone="neutral">{t.changesNothing}</Callout>
              ) : (
                <>
                  <ChangesCard
                    preview={review}
                    more={more}
                    renderActions={(change) =>
                      isActive && <ChangeMenu proposal={proposal} change={change} onAmended={onAmended} />
                    }
                  />
                  <div className="grid gap-4 xl:grid-cols-2">
                    <Card title={t.findings}>
                      <FindingChanges analysis={analysis} />
                    </Card>
                    <Card title={t.checks}>
                      <CheckResults review={review} />
                    </Card>
                  </div>
                </>
              )
            }
          </QueryState>
          {isActive && (
            <Card title={t.effect}>
              <CompareEdits key={version} edits={plainEdits(edits)} />
            </Card>
          )}
        </div>
        <Discussion proposal={proposal} />
      </div>
    </Page>
  );
}

export function ProposalPage(): ReactElement {
  const t = useMessages(messages);
  const { id = "" } = useParams({ strict: false });
  const query = useQuery({
    ...proposalQuery(id),
    refetchInterval: ({ state }) => state.data !== undefined && REFRESH_MS,
  });
  // What the cache holds may be an older version than the person is coming to read.
  if (query.data && query.isFetchedAfterMount) return <ProposalView key={id} proposal={query.data} />;
  return (
    <Page title={t.numbered(id)}>
      <QueryState query={query}>{() => null}</QueryState>
    </Page>
  );
}
