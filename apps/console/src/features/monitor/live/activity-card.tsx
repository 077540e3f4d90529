import { useSearch } from "@tanstack/react-router";
import type { DecisionSummary } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { useChangeSearch } from "../../../ui/search.ts";
import { SearchField } from "../../../ui/search-field.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { Select } from "../../../ui/select.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { messages as explanationMessages } from "../../policy/explanation/messages.ts";
import { DecisionDialog } from "./decision-dialog.tsx";
import { DecisionList } from "./decision-list.tsx";
import { HolderList } from "./holder-list.tsx";
import { messages } from "./messages.ts";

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
