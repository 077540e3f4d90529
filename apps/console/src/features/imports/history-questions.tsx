import { ASKS_AT, DATE_ORDERS, DURATION_UNITS, type HistorySettings, type Question } from "@usher/importers";
import type { HistorySummary } from "@usher/server/imports/routes.ts";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Select } from "../../ui/select.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { messages } from "./messages.ts";

export type Answers = Pick<HistorySettings, "asksAt" | "dateOrder" | "durationUnit" | "startDate">;

interface HistoryQuestionsProps {
  /** What the server has asked so far, each with its reason. */
  asked: Partial<Record<Question, string>>;
  summary: HistorySummary | undefined;
  value: Answers;
  onChange: (value: Answers) => void;
}

export function HistoryQuestions({ asked, summary, value, onChange }: HistoryQuestionsProps): ReactElement {
  const t = useMessages(messages);
  const choice = summary?.source.asksAt;
  const [date, setDate] = useState(value.startDate ?? "");

  function typeDate(text: string): void {
    setDate(text);
    onChange({ ...value, startDate: /^\d{4}-\d\d-\d\d$/.test(text.trim()) ? text.trim() : undefined });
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
      {asked.dateOrder && (
        <Select
          label={t.dateOrder}
          warning={value.dateOrder ? undefined : asked.dateOrder}
          options={DATE_ORDERS.map((order) => ({ value: order, label: t.dateOrders[order] }))}
          value={value.dateOrder ?? null}
          onChange={(dateOrder) => onChange({ ...value, dateOrder })}
        />
      )}
      {asked.durationUnit && (
        <Select
          label={t.durationUnit}
          warning={value.durationUnit ? undefined : asked.durationUnit}
          options={DURATION_UNITS.map((unit) => ({ value: unit, label: t.durationUnits[unit] }))}
          value={value.durationUnit ?? null}
          onChange={(durationUnit) => onChange({ ...value, durationUnit })}
        />
      )}
      {asked.startDate && (
        <TextField
          label={t.startDate}
          warning={value.startDate ? undefined : asked.startDate}
          placeholder="YYYY-MM-DD"
          value={date}
          onChange={typeDate}
        />
      )}
    </>
  );
}
