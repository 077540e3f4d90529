import { ASKS_AT, type HistorySettings, historySettingsSchema, SOURCES } from "@usher/importers";
import type { HistorySummary } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Select } from "../../../../ui/select.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { messages } from "./messages.ts";

export type Answers = Pick<HistorySettings, "source" | "asksAt" | "startDate">;

const UNFINISHED_DATE = /^\d{0,4}$|^\d{4}-(?:\d?|\d\d(?:-\d?)?)$/;

interface HistoryQuestionsProps {
  /** Why the first day is asked for, once it has been. */
  undated: string | undefined;
  summary: HistorySummary | undefined;
  value: Answers;
  onChange: (value: Answers) => void;
}

export function HistoryQuestions({ undated, summary, value, onChange }: HistoryQuestionsProps): ReactElement {
  const t = useMessages(messages);
  const choice = summary?.source.asksAt;
  const [date, setDate] = useState(value.startDate ?? "");

  const asDay = (text: string): string | undefined =>
    historySettingsSchema.shape.startDate.safeParse(text.normalize("NFKC").trim()).data;

  function typeDate(text: string): void {
    setDate(text);
    onChange({ ...value, startDate: asDay(text) });
  }

  return (
    <>
      {(choice || value.asksAt) && (
        <Select
          label={t.asksAt}
          description={choice && t.asksAtEvidence(choice.waited, choice.waitedForLicences)}
          options={ASKS_AT.map((when) => ({ value: when, label: t.asksAtChoices[when] }))}
          value={value.asksAt ?? choice?.value ?? null}
          onChange={(asksAt) => onChange({ ...value, asksAt })}
        />
      )}
      {summary?.source.shows && (
        <Select
          label={t.source}
          description={t.sourceHelp}
          options={SOURCES.map((source) => ({ value: source, label: t.sources[source] }))}
          value={value.source ?? summary.source.shows}
          onChange={(source) => onChange({ ...value, source })}
        />
      )}
      {undated && (
        <TextField
          label={t.startDate}
          error={!value.startDate && !UNFINISHED_DATE.test(date.trim()) ? t.badDate : undefined}
          warning={value.startDate ? undefined : undated}
          placeholder="YYYY-MM-DD"
          value={date}
          onChange={typeDate}
        />
      )}
    </>
  );
}
