import { poolLabel } from "@usher/engine";
import type { DecisionSummary } from "@usher/server/contract";
import { Activity } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { OutcomeBadge } from "../../policy/explanation/outcome-badge.tsx";
import { useDecisions } from "./live-api.ts";
import { messages } from "./messages.ts";

interface DecisionListProps {
  search: string;
  outcome: DecisionSummary["outcome"] | undefined;
  onOpen: (id: string) => void;
}

function DecisionRow({
  decision,
  onOpen,
}: { decision: DecisionSummary } & Pick<DecisionListProps, "onOpen">): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { id, at, request, job, outcome, step, server, decidedBy, by, queued } = decision;
  const isToday = format.date(at) === format.date(Date.now());
  const time = isToday ? format.time(at) : `${format.date(at)} ${format.time(at)}`;
  return (
    <tr>
      <td>{time}</td>
      <td className="min-w-20 font-medium wrap-anywhere">{request.user}</td>
      <td data-label={t.job} title={job?.scheduler} className="wrap-anywhere max-md:empty:hidden">
        {job?.id}
      </td>
      <td className="wrap-anywhere md:min-w-28">
        <PoolLink pool={request} />
      </td>
      <td data-label={t.seats}>{format.number(request.seats)}</td>
      <td>
        <div className="flex flex-wrap items-center gap-x-2 text-xs text-muted wrap-anywhere">
          {outcome === "Released" ? (
            <Badge tone="neutral">{t.releasedByHand}</Badge>
          ) : (
            <OutcomeBadge outcome={outcome} />
          )}{" "}
          {by ? t.byPerson(by) : step === "dispatch" ? t.atDispatch : queued ? t.joinedQueue : server}
          {step === "queue" && <span>{t.afterWaiting}</span>}
        </div>
      </td>
      <td className="wrap-anywhere max-lg:hidden">{decidedBy}</td>
      <td className="row-actions py-1">
        {step !== "release" && (
          <Button
            variant="ghost"
            size="sm"
            aria-label={t.whyLabel(request.user, poolLabel(request), time)}
            onPress={() => onOpen(id)}
          >
            {t.why}
          </Button>
        )}
      </td>
    </tr>
  );
}

export function DecisionList({ search, outcome, onOpen }: DecisionListProps): ReactElement {
  const t = useMessages(messages);
  const { data, error, refetch, hasNextPage, fetchNextPage } = useDecisions(search, outcome);
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (data === undefined) return <LoadingState />;
  if (data.length === 0) {
    return search || outcome ? (
      <EmptyState title={t.nothingFound} />
    ) : (
      <EmptyState icon={Activity} title={t.noDecisions} description={t.noDecisionsHint} />
    );
  }
  return (
    <>
      <DataTable
        headings={[
          t.time,
          t.user,
          t.job,
          t.pool,
          t.seats,
          t.outcome,
          { label: t.decidedBy, className: "max-lg:hidden" },
        ]}
        hasButtons
        isStacked
        rows={data}
      >
        {(decision) => <DecisionRow key={decision.id} decision={decision} onOpen={onOpen} />}
      </DataTable>
      {hasNextPage && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" size="sm" onPress={() => fetchNextPage()}>
            {t.older}
          </Button>
        </div>
      )}
    </>
  );
}
