import { ROW_KINDS, type RowFilter } from "@usher/simulator";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { API_ROOT } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonAnchor } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { Select } from "../../../ui/select.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { messages as explanationMessages } from "../../explanation/messages.ts";
import type { FinishedRun } from "../run-state.tsx";
import { messages } from "./messages.ts";
import { RequestTable } from "./request-table.tsx";

const KINDS = ["all", ...ROW_KINDS] as const;

export interface RequestQuery {
  kind: (typeof KINDS)[number];
  text: string;
}

interface RequestsCardProps {
  run: FinishedRun;
  query: RequestQuery;
  onChange: (query: RequestQuery) => void;
}

export function RequestsCard({ run, query: { kind, text }, onChange }: RequestsCardProps): ReactElement {
  const t = useMessages(messages);
  const labels = { ...useMessages(explanationMessages).outcomes, ...t.kinds };
  const search = useDebounced(text).slice(0, 200);
  const filter: RowFilter = { ...(kind !== "all" && { show: kind }), ...(search !== "" && { search }) };
  const query = (format: string): URLSearchParams => new URLSearchParams({ ...filter, format });
  const options = KINDS.filter((value) => value !== "changed" || run.report.draft).map((value) => ({
    value,
    label: labels[value],
  }));

  const actions = (
    <>
      <SearchField
        label={t.searchRequests}
        className="w-60"
        value={text}
        onChange={(typed) => onChange({ kind, text: typed })}
      />
      <Select
        label={t.show}
        hideLabel
        className="w-44"
        value={kind}
        onChange={(picked) => onChange({ kind: picked, text })}
        options={options}
      />
      {["CSV", "JSON"].map((format) => (
        <ButtonAnchor
          key={format}
          icon={Download}
          download
          aria-label={t.export(format)}
          href={`${API_ROOT}/runs/${run.id}/export?${query(format.toLowerCase())}`}
        >
          {format}
        </ButtonAnchor>
      ))}
    </>
  );
  return (
    <Card title={t.requests} actions={actions} flush>
      <RequestTable run={run} filter={filter} pageSize={20} />
    </Card>
  );
}
