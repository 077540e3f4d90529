import { DATE_ORDERS, DURATION_UNITS, type HistorySettings, type Question } from "@usher/importers";
import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Select } from "../../ui/select.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { messages } from "./messages.ts";

export type Answers = Pick<HistorySettings, "dateOrder" | "durationUnit" | "startDate">;

interface HistoryQuestionsProps {
  /** What the server has asked so far, each with its reason. */
  asked: Partial<Record<Question, string>>;
  value: Answers;
  onChange: (value: Answers) => void;
}

export function HistoryQuestions({ asked, value, onChange }: HistoryQuestionsProps): ReactElement {
  const t = useMessages(messages);
  return (
    <>
      {asked.dateOrder && (
        <Select
          autoFocus
          label={t.dateOrder}
          warning={asked.dateOrder}
          options={DATE_ORDERS.map((order) => ({ value: order, label: t.dateOrders[order] }))}
          value={value.dateOrder ?? null}
          onChange={(dateOrder) => onChange({ ...value, dateOrder })}
        />
      )}
      {asked.durationUnit && (
        <Select
          autoFocus
          label={t.durationUnit}
          warning={asked.durationUnit}
          options={DURATION_UNITS.map((unit) => ({ value: unit, label: t.durationUnits[unit] }))}
          value={value.durationUnit ?? null}
          onChange={(durationUnit) => onChange({ ...value, durationUnit })}
        />
      )}
      {asked.startDate && (
        <TextField
          autoFocus
          label={t.startDate}
          warning={asked.startDate}
          placeholder="YYYY-MM-DD"
          value={value.startDate ?? ""}
          onChange={(startDate) => onChange({ ...value, startDate: startDate || undefined })}
        />
      )}
    </>
  );
}
