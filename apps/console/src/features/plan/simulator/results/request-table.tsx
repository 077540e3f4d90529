import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { poolLabel, type ServerNamer, serverNamer } from "@usher/engine";
import { describeRefusal, type Fate, type Row, type RowFilter } from "@usher/simulator";
import { type ReactElement, useMemo, useState } from "react";
import { json } from "../../../../api/client.ts";
import { OF_FINISHED_RUN, runApi } from "../../../../api/simulation.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { DataTable } from "../../../../ui/data-table.tsx";
import { QueryState } from "../../../../ui/query-state.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { OutcomeBadge } from "../../../policy/explanation/outcome-badge.tsx";
import type { FinishedRun } from "../use-run.ts";
import { ExplanationDialog } from "./explanation-dialog.tsx";
import { messages } from "./messages.ts";
import { Pager } from "./pager.tsx";

interface RequestTableProps {
  run: FinishedRun;
  filter: RowFilter;
  pageSize: number;
}

/** The requests that pass the filter, fetched a page at a time. */
export function RequestTable({ run, filter, pageSize }: RequestTableProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat(run.timeZone);
  const { id, report } = run;
  const filterKey = JSON.stringify(filter);
  const [paging, setPaging] = useState({ filterKey, offset: 0 });
  const offset = paging.filterKey === filterKey ? paging.offset : 0;
  const [explained, setExplained] = useState<Row>();
  const shorten = useMemo(
    () => serverNamer([...report.saved.servers, ...(report.draft?.servers ?? [])].map(({ server }) => server)),
    [report],
  );
  const page = useQuery({
    ...OF_FINISHED_RUN,
    queryKey: ["simulation", "rows", id, filter, offset, pageSize],
    queryFn: () =>
      json(runApi.rows.$get({ param: { id }, query: { ...filter, offset: `${offset}`, limit: `${pageSize}` } })),
    placeholderData: keepPreviousData,
  });
  const headings = [t.time, t.userAndHost, t.pool, ...(report.draft ? [t.sides.saved, t.sides.draft] : [t.outcome])];
  const start = Date.parse(report.workload.start);

  function renderRow(row: Row): ReactElement {
    const { index, request, saved, draft } = row;
    return (
      <tr key={index}>
        <td className="whitespace-nowrap text-muted">
          {format.date(start + request.atMs)} <span className="max-lg:block">{format.time(start + request.atMs)}</span>
        </td>
        <td className="max-w-32 truncate lg:max-w-72">
          {request.user} <span className="text-muted max-lg:block lg:ml-1">{request.clientHost}</span>
          {request.outside && <p className="text-xs text-muted">{t.desktop}</p>}
        </td>
        <td className="max-w-36 truncate lg:max-w-64">
          {poolLabel(request)} {request.seats > 1 && <span className="text-muted max-lg:block">× {request.seats}</span>}
        </td>
        <FateCell fate={saved} shorten={shorten} />
        {draft && <FateCell fate={draft} shorten={shorten} />}
        <td className="text-right">
          <button
            type="button"
            className="link whitespace-nowrap"
            aria-label={t.explainRequest(index + 1)}
            onClick={() => setExplained(row)}
          >
            {t.explain}
          </button>
        </td>
      </tr>
    );
  }

  return (
    <>
      <QueryState query={page}>
        {({ total, rows }) =>
          total === 0 ? (
            <p className="px-4 py-8 text-center text-muted">{t.noRequests}</p>
          ) : (
            <>
              <DataTable label={t.requests} headings={headings} hasButtons isBusy={page.isPlaceholderData} rows={rows}>
                {renderRow}
              </DataTable>
              <Pager
                offset={offset}
                size={pageSize}
                total={total}
                onChange={(next) => setPaging({ filterKey, offset: next })}
              />
            </>
          )
        }
      </QueryState>
      {explained && <ExplanationDialog run={run} row={explained} onClose={() => setExplained(undefined)} />}
    </>
  );
}

function FateCell({ fate, shorten }: { fate: Fate; shorten: ServerNamer }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { duration } = useFormat();
  const { outcome, server = "", waitedMs = 0, waitMs = 0, waitedFor, refusal } = fate;
  const notes = [
    waitedMs > 0 && t.waited(duration(waitedMs)),
    waitedFor && describeRefusal(waitedFor, locale),
    waitMs > waitedMs && t.held(duration(waitMs - waitedMs)),
  ];
  return (
    <td className="min-w-44 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-2">
        <OutcomeBadge outcome={outcome} />
        {refusal ? describeRefusal(refusal, locale) : shorten(server)}
      </div>
      <p className="text-xs text-muted">{notes.filter(Boolean).join(" · ")}</p>
    </td>
  );
}
