import { Link } from "@tanstack/react-router";
import type { QueueEntry } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { type QueueFilter, releaseSeats, useQueue } from "./live-api.ts";
import { messages } from "./messages.ts";
import { RemovableRows, type Removal } from "./removable-rows.tsx";
import { SeatsOfPool } from "./seats-of-pool.tsx";
import { ShowMore } from "./show-more.tsx";

const FIRST_JOBS = 10;

function Reason({ reason }: Pick<QueueEntry, "reason">): ReactElement {
  const t = useMessages(messages);
  const { message, ruleId, reservationId } = reason;
  const id = ruleId ?? reservationId;
  return (
    <>
      {message}{" "}
      {id && !id.startsWith("baseline-") && (
        <Link
          to={ruleId ? "/rules/edit/$id" : "/reservations/edit/$id"}
          params={{ id }}
          className="link inline-block underline"
        >
          {t.open(id)}
        </Link>
      )}
    </>
  );
}

interface QueueRowProps {
  entry: QueueEntry;
  now: number;
  ask: (removal: Removal) => void;
}

function QueueRow({ entry, now, ask }: QueueRowProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canRemove = useCan("editor");
  const { id, user, job, requests, position, since, overdue, startsBy, waitsIn, reason } = entry;
  const askToRemove = (): void =>
    ask({
      title: t.removeTitle,
      action: t.remove,
      what: t.removeWhat(user, position),
      warning: t.removeWarning,
      remove: () => releaseSeats(id),
    });
  return (
    <tr className="*:align-top">
      <td className="md:min-w-32">
        <div className="font-medium tabular-nums">{t.position(position)}</div>
        <div className="text-xs text-muted wrap-anywhere">{t.waitsIn(waitsIn === "usher" ? "Usher" : waitsIn)}</div>
      </td>
      <td className="wrap-anywhere md:min-w-44">
        <div>
          <span className="font-medium">{user}</span>{" "}
          {job && <span className="text-xs text-muted">{`${t.job} ${job.id}`}</span>}
        </div>
        {requests.map((request, index) => (
          <div key={index} className="text-xs/6 text-muted">
            <SeatsOfPool of={request} />
          </div>
        ))}
      </td>
      <td className="md:min-w-36">
        <div className="flex flex-wrap items-center gap-x-2" title={format.dateTime(since)}>
          {t.waited(format.duration(Math.max(1, Math.round((now - Date.parse(since)) / 1000)) * 1000))}
          {overdue && <Badge tone="warning">{t.overdue}</Badge>}
        </div>
        {startsBy && <div className="text-xs text-muted">{t.startsBy(format.dateTime(startsBy))}</div>}
      </td>
      <td className="wrap-anywhere md:w-2/5">
        <Reason reason={reason} />
      </td>
      <td className="row-actions py-1 whitespace-nowrap">
        {canRemove && waitsIn === "usher" && (
          <Button size="sm" aria-label={t.removeLabel(user, position)} onPress={askToRemove}>
            {t.remove}
          </Button>
        )}
      </td>
    </tr>
  );
}

export function QueueCard(filter: Omit<QueueFilter, "search">): ReactElement {
  const t = useMessages(messages);
  const [text, setText] = useState("");
  const [limit, setLimit] = useState(FIRST_JOBS);
  const search = useDebounced(text.trim());
  const query = useQueue({ ...filter, search }, limit);
  const now = query.dataUpdatedAt || Date.now();
  return (
    <Card
      flush
      title={t.queue}
      description={query.data?.total ? t.waitingCount(query.data.total) : undefined}
      actions={
        filter.user === undefined && (
          <SearchField label={t.findWaiting} value={text} onChange={setText} className="w-64" />
        )
      }
    >
      <RemovableRows>
        {(ask) => (
          <QueryState query={query}>
            {({ waiting, total }) =>
              total === 0 ? (
                <p className="px-4 py-3 text-muted">{search ? t.nothingFound : t.nobodyWaits}</p>
              ) : (
                <>
                  <DataTable headings={[t.placeHeading, t.job, t.wait, t.reason]} hasButtons isStacked rows={waiting}>
                    {(entry) => <QueueRow key={`${entry.waitsIn} ${entry.id}`} {...{ entry, now, ask }} />}
                  </DataTable>
                  <ShowMore shown={waiting.length} total={total} onLimit={setLimit} />
                </>
              )
            }
          </QueryState>
        )}
      </RemovableRows>
    </Card>
  );
}
