import { type ColumnMapping, FIELDS, type Field, missingColumns } from "@usher/importers";
import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Select } from "../../ui/select.tsx";
import { messages } from "./messages.ts";

interface ColumnMappingProps {
  header: string[];
  rows: string[][];
  value: ColumnMapping;
  onChange: (value: ColumnMapping) => void;
}

/** Options are keyed by position, since a header can be any text. */
const NONE = "-1";
const MOST_COLUMNS = 500;

export function ColumnMappingFields({ header, rows, value, onChange }: ColumnMappingProps): ReactElement {
  const t = useMessages(messages);
  const missing = missingColumns(value);
  const exampleOf = (index: number): string | undefined => {
    const cell = rows.find((row) => row[index])?.[index];
    return cell && t.example(cell.slice(0, 40));
  };
  const columns = header
    .slice(0, MOST_COLUMNS)
    .flatMap((label, index) => (label ? [{ value: String(index), label, description: exampleOf(index) }] : []));
  const options = [{ value: NONE, label: t.noColumn }, ...columns];

  function errorOf(field: Field): string | undefined {
    if (field === "submit") return missing.includes("time") ? t.chooseTimeColumn : undefined;
    return missing.some((need) => need === field) ? t.chooseColumn : undefined;
  }

  return (
    <section className="flex flex-col gap-2">
      <div>
        <h3 className="font-medium">{t.columns}</h3>
        <p className="text-xs text-muted">{t.columnsHelp}</p>
      </div>
      <div className="grid items-start gap-3 sm:grid-cols-3">
        {FIELDS.map((field) => {
          const name = value[field];
          const index = name ? header.indexOf(name) : -1;
          return (
            <Select
              key={field}
              label={t.fields[field]}
              options={options}
              description={exampleOf(index)}
              error={errorOf(field)}
              value={String(index)}
              onChange={(chosen) => onChange({ ...value, [field]: header[Number(chosen)] ?? "" })}
            />
          );
        })}
      </div>
    </section>
  );
}
