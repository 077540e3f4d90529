import { poolLabel } from "@usher/engine";
import type { Holder } from "@usher/server/live/reports/holders.ts";
import { type ReactElement, useState } from "react";
import { useCan } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmDialog } from "../../ui/confirm-dialog.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { toast } from "../../ui/toast.tsx";
import { type HolderFilter, releaseSeats, useHolders } from "./live-api.ts";
import { messages } from "./messages.ts";

const FIRST_HOLDERS = 50;
const MAX_HOLDERS = 1000;

function ReleaseDialog({ holder, onClose }: { holder: Holder; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  async function release(): Promise<void> {
    await releaseSeats(holder.id as string);
    toast(t.released(holder.seats));
  }
  return (
    <ConfirmDialog title={t.releaseTitle} action={t.release} onConfirm={release} onClose={onClose}>
      <p className="wrap-anywhere">{t.releaseWhat(holder.seats, poolLabel(holder), holder.user, holder.server)}</p>
      <p className="text-muted">{t.releaseWarning}</p>
    </ConfirmDialog>
  );
}

interface HolderTableProps {
  holders: Holder[];
  showPlace: boolean;
  onRelease: (holder: Holder) => void;
}

function HolderTable({ holders, showPlace, onRelease }: HolderTableProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canRelease = useCan("editor");
  return (
    <table className="data-table">
      <thead>
        <tr>
          {[t.user, t.job, t.host, ...(showPlace ? [t.pool] : []), t.seats, t.since, t.status].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
          {canRelease && (
            <th className="w-0">
              <span className="sr-only">{t.release}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {holders.map((holder) => {
          const { id, user, job, host, server, seats, since, state } = holder;
          return (
            <tr key={id ?? [poolLabel(holder), server, user, host, since].join()}>
              <td className="min-w-20 font-medium wrap-anywhere">{user}</td>
              <td title={job?.scheduler}>{job?.id}</td>
              <td>{host}</td>
              {showPlace && (
                <td>
                  {poolLabel(holder)} <span className="text-xs text-muted">{server}</span>
                </td>
              )}
              <td>{format.number(seats)}</td>
              <td>{since && format.dateTime(since)}</td>
              <td>
                <Badge tone={state === "outside" ? "neutral" : "accent"}>{t.states[state]}</Badge>
              </td>
              {canRelease && (
                <td className="py-1">
                  {id && (
                    <Button
                      size="sm"
                      aria-label={t.releaseOf(user, poolLabel(holder))}
                      onPress={() => onRelease(holder)}
                    >
                      {t.release}
                    </Button>
                  )}
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function HolderList(filter: HolderFilter): ReactElement {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(FIRST_HOLDERS);
  const [releasing, setReleasing] = useState<Holder>();
  const query = useHolders(filter, limit);
  return (
    <QueryState query={query}>
      {({ holders, total }) => (
        <>
          {total === 0 && <EmptyState title={filter.search ? t.nothingFound : t.noHolders} />}
          {total > 0 && (
            <HolderTable holders={holders} showPlace={filter.server === undefined} onRelease={setReleasing} />
          )}
          {total > holders.length && (
            <div className="border-t p-2 text-center">
              <Button
                variant="ghost"
                size="sm"
                isDisabled={limit === MAX_HOLDERS}
                onPress={() => setLimit(Math.min(limit * 4, MAX_HOLDERS))}
              >
                {t.showMore(holders.length, total)}
              </Button>
            </div>
          )}
          {releasing && <ReleaseDialog holder={releasing} onClose={() => setReleasing(undefined)} />}
        </>
      )}
    </QueryState>
  );
}
