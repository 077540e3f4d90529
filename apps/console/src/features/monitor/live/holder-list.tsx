import { poolLabel } from "@usher/engine";
import type { Holder } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Checkbox } from "../../../ui/checkbox.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { toast } from "../../../ui/toast.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { type HolderFilter, releaseSeats, useHolders } from "./live-api.ts";
import { messages } from "./messages.ts";
import { RemovableRows, type Removal } from "./removable-rows.tsx";
import { SeatsOfPool } from "./seats-of-pool.tsx";
import { ShowMore } from "./show-more.tsx";

const FIRST_HOLDERS = 50;

interface HolderRowProps {
  holder: Holder;
  showsServer: boolean;
  ask: (removal: Removal) => void;
}

function HolderRow({ holder, showsServer, ask }: HolderRowProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canRelease = useCan("editor");
  const { id, user, job, host, server, seats, since, state, drawnFor } = holder;
  const isStray = state === "overdrawn" || state === "undeclared";
  const pool = poolLabel(holder);
  const askToRelease = (admission: string): void =>
    ask({
      title: t.releaseTitle,
      action: t.release,
      what: t.releaseWhat(seats, pool, user, server),
      warning: t.releaseWarning,
      remove: () => releaseSeats(admission).then(() => toast(t.released(seats))),
    });
  return (
    <tr>
      <td className="wrap-anywhere">
        <div className="font-medium">{user}</div>
        <div className="text-xs text-muted" title={job?.scheduler}>
          {job ? t.jobOnHost(job.id, host) : host}
        </div>
      </td>
      <td className="wrap-anywhere">
        <div>
          <SeatsOfPool of={holder} /> {drawnFor && <span className="text-muted">{t.drawnFor(drawnFor)}</span>}
        </div>
        {showsServer && <div className="text-xs text-muted">{server}</div>}
      </td>
      <td>
        <div className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
          <Badge tone={isStray ? "warning" : state === "outside" ? "neutral" : "accent"}>{t.states[state]}</Badge>
          {since && format.dateTime(since)}
          {isStray && <span className="basis-full">{t.strayHints[state]}</span>}
        </div>
      </td>
      <td className="row-actions py-1 whitespace-nowrap">
        {canRelease && id && (
          <Button size="sm" aria-label={t.releaseLabel(user, pool)} onPress={() => askToRelease(id)}>
            {t.release}
          </Button>
        )}
      </td>
    </tr>
  );
}

export function HolderList({ first = FIRST_HOLDERS, ...filter }: HolderFilter & { first?: number }): ReactElement {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(first);
  const [onlyStrays, setOnlyStrays] = useState(false);
  const query = useHolders({ ...filter, only: onlyStrays ? "strays" : filter.only }, limit);
  const strays = query.data?.strays ?? 0;
  const nobody = filter.pool ? t.noHoldersInPool : t.noHolders;
  return (
    <RemovableRows>
      {(ask) => (
        <>
          {(onlyStrays || strays > 0) && (
            <div className="border-b px-4 py-2">
              <Checkbox isSelected={onlyStrays} onChange={setOnlyStrays}>
                {t.onlyStrays(strays)}
              </Checkbox>
            </div>
          )}
          <QueryState query={query}>
            {({ holders, total, unknownSeats }) =>
              total === 0 && filter.user !== undefined ? (
                <p className="px-4 py-3 text-muted">{t.holdsNothing}</p>
              ) : total === 0 ? (
                <EmptyState
                  title={filter.search || onlyStrays ? t.nothingFound : unknownSeats > 0 ? t.holdersUnknown : nobody}
                  description={unknownSeats > 0 ? t.unknownSeats(unknownSeats) : undefined}
                />
              ) : (
                <>
                  <DataTable headings={[t.user, t.seats, t.status]} hasButtons isStacked rows={holders}>
                    {(holder, index) => (
                      <HolderRow
                        key={holder.id ? `${holder.id} ${holder.feature}` : index}
                        {...{ holder, ask }}
                        showsServer={!filter.server}
                      />
                    )}
                  </DataTable>
                  <ShowMore shown={holders.length} total={total} onLimit={setLimit} />
                  {unknownSeats > 0 && filter.user === undefined && (
                    <p className="border-t px-4 py-2 text-xs text-muted">{t.unknownSeats(unknownSeats)}</p>
                  )}
                </>
              )
            }
          </QueryState>
        </>
      )}
    </RemovableRows>
  );
}
