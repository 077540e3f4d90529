import { DATE_ORDERS, DURATION_UNITS } from "@usher/importers";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Select } from "../../../../ui/select.tsx";
import type { Settings } from "../upload.ts";
import { messages } from "./messages.ts";

/** What the server has asked of a file, and of those with its header. */
export interface FileQuestion {
  key: string;
  question: "dateOrder" | "durationUnit";
  reason: string;
  file: string;
}

interface FileQuestionProps {
  asked: FileQuestion;
  namesFile: boolean;
  value: Settings | undefined;
  onChange: (value: Settings) => void;
}

export function FileQuestionField({ asked, namesFile, value, onChange }: FileQuestionProps): ReactElement {
  const t = useMessages(messages);
  const { question, reason, file } = asked;
  const options =
    question === "dateOrder"
      ? DATE_ORDERS.map((order) => ({ value: order, label: t.dateOrders[order] }))
      : DURATION_UNITS.map((unit) => ({ value: unit, label: t.durationUnits[unit] }));
  return (
    <Select<string>
      className="wrap-anywhere"
      label={namesFile ? `${t[question]}: ${file}` : t[question]}
      warning={value?.[question] ? undefined : reason}
      options={options}
      value={value?.[question] ?? null}
      onChange={(answer) => onChange({ ...value, [question]: answer })}
    />
  );
}
