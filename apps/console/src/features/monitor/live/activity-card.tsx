import { useSearch } from "@tanstack/react-router";
import type { DecisionSummary } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useChangeSearch } from "../../../ui/search.ts";
import { SearchField } from "../../../ui/search-field.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { Select } from "../../../ui/select.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { Explanation } from "../../policy/explanation/explanation.tsx";
import { messages as explanationMessages } from "../../policy/explanation/messages.ts";
import { DecisionList } from "./decision-list.tsx";
import { HolderList } from "./holder-list.tsx";
import { useDecision } from "./live-api.ts";
import { messages } from "./messages.ts";

function DecisionDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const query = useDecision(id);
  const job = query.data?.job;
  return (
    <Dialog size="lg" title={job ? `${t.decision} · ${t.job} ${job.id}` : t.decision} onClose={onClose}>
      <QueryState query={query}>
        {({ trace, revision, outcome, decidedBy = "", server = "", by }) =>
          trace ? (
            <>
              <Explanation trace={trace} />
              <p className="text-xs text-muted">{t.asOf(revision)}</p>
            </>
          ) : (
            <Callout tone="warning">
              {by
                ? `${t.releasedByHand} ${t.byPerson(by)}`
                : outcome === "ThrottleDeferred"
                  ? t.deferred(decidedBy)
                  : t.serverDown(server)}
            </Callout>
          )
        }
      </QueryState>
    </Dialog>
  );
}

/** Decisions and holders under one search. The open decision is in the address, so that it can be sent to someone. */
export function ActivityCard(): ReactElement {
  const t = useMessages(messages);
  const { outcomes } = useMessages(explanationMessages);
  const { decision } = useSearch({ from: "/app/live" });
  const change = useChangeSearch<"live">();
  const [view, setView] = useState<"decisions" | "holders">("decisions");
  const [outcome, setOutcome] = useState<DecisionSummary["outcome"] | "any">("any");
  const [text, setText] = useState("");
  const search = useDebounced(text.trim());

  const open = (id?: string): void => change({ decision: id });
  const outcomeOptions = Object.entries({ any: t.anyOutcome, ...outcomes, Released: t.releasedByHand }).map(
    ([value, label]) => ({
      value: value as typeof outcome,
      label,
    }),
  );
  return (
    <Card
      flush
      title={t.activity}
      actions={
        <>
          {view === "decisions" && (
            <Select
              label={t.outcome}
              hideLabel
              value={outcome}
              onChange={setOutcome}
              options={outcomeOptions}
              className="w-40"
            />
          )}
          <SegmentedControl
            label={t.activity}
            value={view}
            onChange={setView}
            options={[
              { value: "decisions", label: t.decisions },
              { value: "holders", label: t.holders },
            ]}
          />
          <SearchField label={t.search} value={text} onChange={setText} className="w-64" />
        </>
      }
    >
      {view === "decisions" ? (
        <DecisionList search={search} outcome={outcome === "any" ? undefined : outcome} onOpen={open} />
      ) : (
        <HolderList search={search} />
      )}
      {decision && <DecisionDialog id={decision} onClose={() => open()} />}
    </Card>
  );
}
