import { FIELDS, type Field, missingColumns } from "@usher/importers";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Disclosure } from "../../../../ui/disclosure.tsx";
import { Select } from "../../../../ui/select.tsx";
import type { Settings } from "../upload.ts";
import { messages } from "./messages.ts";
import type { Table } from "./tables.ts";

/** Options are keyed by position, since a header can be any text. */
const NONE = "-1";
const MOST_COLUMNS = 500;

/** Shown even where the file has no column for them. */
const MAIN_FIELDS: Field[] = ["submit", "start", "end", "duration", "feature", "user", "seats"];

interface ColumnMappingProps {
  table: Table;
  namesFiles: boolean;
  /** A field that the server asks about, and why. */
  doubt?: { field: unknown; reason: string };
  value: Settings | undefined;
  onChange: (value: Settings) => void;
}

export function ColumnMappingFields({ table, namesFiles, doubt, value, onChange }: ColumnMappingProps): ReactElement {
  const t = useMessages(messages);
  const { header, rows, columns, lines } = table;
  const missing = missingColumns(columns);
  const example = (index: number): string | undefined => {
    const cell = rows.find((row) => row[index])?.[index];
    return cell && t.example(cell.slice(0, 40));
  };
  const options = [
    { value: NONE, label: t.noColumn },
    ...header
      .slice(0, MOST_COLUMNS)
      .map((label, index) => ({ value: String(index), label, description: example(index) })),
  ];
  const headerLines = lines.flatMap((text, index) =>
    text.trim() === "" ? [] : { value: String(index + 1), label: `${index + 1}: ${text.slice(0, 80)}` },
  );

  function error(field: Field): string | undefined {
    if (field === doubt?.field) return doubt.reason;
    if (field === "submit") return missing.includes("time") ? t.chooseTimeColumn : undefined;
    return missing.some((need) => need === field) ? t.chooseColumn : undefined;
  }

  const selects = (fields: Field[]): ReactElement => (
    <div className="grid items-start gap-3 sm:grid-cols-3">
      {fields.map((field) => {
        const index = header.indexOf(columns[field] ?? "");
        return (
          <Select
            key={field}
            label={t.fields[field]}
            options={options}
            description={example(index)}
            error={error(field)}
            value={field === doubt?.field ? null : String(index)}
            onChange={(chosen) => onChange({ ...value, [`column.${field}`]: header[Number(chosen)] ?? "" })}
          />
        );
      })}
    </div>
  );
  const title = namesFiles ? t.columnsOf(table.names[0] ?? "", table.names.length - 1) : t.columns;
  const isMain = (field: Field): boolean => MAIN_FIELDS.includes(field) || table.suggested[field] !== undefined;

  return (
    <section aria-label={title} className="flex flex-col gap-3 wrap-anywhere">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="text-xs text-muted">{t.columnsHelp}</p>
      </div>
      <Select
        label={t.headerLine}
        options={headerLines}
        value={String(table.headerLine)}
        onChange={(headerLine) => onChange({ headerLine })}
      />
      {selects(FIELDS.filter(isMain))}
      <Disclosure title={t.moreColumns}>{selects(FIELDS.filter((field) => !isMain(field)))}</Disclosure>
    </section>
  );
}
