import { describeRefusal, type RefusalCause, ROW_KINDS, type RowFilter } from "@usher/simulator";
import { Download, X } from "lucide-react";
import type { ReactElement } from "react";
import { API_ROOT } from "../../../../api/client.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { ButtonAnchor } from "../../../../ui/button-link.tsx";
import { Card } from "../../../../ui/card.tsx";
import { SearchField } from "../../../../ui/search-field.tsx";
import { Select } from "../../../../ui/select.tsx";
import { useDebounced } from "../../../../ui/use-debounced.ts";
import { messages as explanationMessages } from "../../../policy/explanation/messages.ts";
import type { FinishedRun } from "../use-run.ts";
import { messages } from "./messages.ts";
import { RequestTable } from "./request-table.tsx";

const SOURCES = ["jobs", "desktops"] as const;
const KINDS = ["all", ...SOURCES, ...ROW_KINDS] as const;

export interface RequestQuery {
  kind: (typeof KINDS)[number];
  text: string;
  /** Only the jobs that this refused or made wait. */
  obstacle?: RefusalCause;
}

interface RequestsCardProps {
  run: FinishedRun;
  query: RequestQuery;
  onChange: (query: RequestQuery) => void;
}

export function RequestsCard({ run, query: { kind, text, obstacle }, onChange }: RequestsCardProps): ReactElement {
  const t = useMessages(messages);
  const labels = { ...useMessages(explanationMessages).outcomes, ...t.kinds };
  const locale = useLocale();
  const search = useDebounced(text).slice(0, 200);
  const filter: RowFilter = {
    ...(kind === "jobs" || kind === "desktops" ? { source: kind } : kind !== "all" && { show: kind }),
    ...(search !== "" && { search }),
    ...(obstacle?.cause && { cause: obstacle.cause }),
    ...(obstacle && { by: obstacle.by ?? "", source: "jobs" }),
  };
  const query = (format: string): URLSearchParams => new URLSearchParams({ ...filter, format });
  const { saved, draft } = run.report;
  const pointless = [...(draft ? [] : ["changed"]), ...(saved.outside.requests > 0 ? [] : [...SOURCES, "foundNoSeat"])];
  const options = KINDS.filter((value) => !pointless.includes(value)).map((value) => ({
    value,
    label: labels[value],
  }));

  const actions = (
    <>
      {obstacle && (
        <Button
          icon={X}
          aria-label={t.dropFilter(describeRefusal(obstacle, locale))}
          onPress={() => onChange({ kind, text })}
        >
          <span className="max-w-60 truncate">{describeRefusal(obstacle, locale)}</span>
        </Button>
      )}
      <SearchField
        label={t.searchRequests}
        className="w-60"
        value={text}
        onChange={(typed) => onChange({ kind, text: typed, obstacle })}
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
