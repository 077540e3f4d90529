import { type ReactElement, useMemo, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../button.tsx";
import { CancelButton } from "../cancel-button.tsx";
import { cx } from "../cx.ts";
import { Dialog } from "../dialog.tsx";
import { NumberField } from "../number-field.tsx";
import { Select } from "../select.tsx";
import { messages } from "./messages.ts";
import { type CellChoice, chosenValues, readTable } from "./pasted-cells.ts";

interface PasteDialogProps {
  text: string;
  onAdd: (values: string[]) => void;
  onClose: () => void;
}

const ROWS_SHOWN = 6;
const COLUMNS_OFFERED = 100;

/** Nothing in a table proves which column holds the values, or that its first row is a heading, so the person says. */
export function PasteDialog({ text, onAdd, onClose }: PasteDialogProps): ReactElement {
  const t = useMessages(messages);
  const table = useMemo(() => readTable(text), [text]);
  const { rows } = table;
  const [choice, setChoice] = useState<CellChoice>(rows.length === 1 ? "cells" : 0);
  const [typedRows, setTypedRows] = useState<number | null>(0);
  const skippedRows = Math.max(0, Math.trunc(typedRows || 0));
  const values = chosenValues(table, choice, skippedRows);

  const columns = Array.from({ length: Math.min(table.width, COLUMNS_OFFERED) }, (_, column) => column);
  const options = [
    ...columns.map((column) => ({
      value: `${column}`,
      label: t.column(column + 1, rows.find((row) => row[column])?.[column] ?? ""),
    })),
    { value: "cells", label: t.everyCell },
    { value: "lines", label: t.wholeLines },
  ];
  const footer = (
    <>
      <CancelButton onPress={onClose} />
      <Button type="submit" variant="primary" isDisabled={values.length === 0}>
        {t.add(values.length)}
      </Button>
    </>
  );
  return (
    <Dialog title={t.pasteTitle} size="lg" footer={footer} onSubmit={() => onAdd(values)} onClose={onClose}>
      <div className="grid gap-3 sm:grid-cols-2">
        <Select
          autoFocus
          label={t.take}
          value={`${choice}`}
          options={options}
          onChange={(value) => setChoice(value === "cells" || value === "lines" ? value : Number(value))}
        />
        <NumberField
          label={t.headingRows}
          description={t.headingRowsHelp}
          min={0}
          value={typedRows}
          onChange={setTypedRows}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <figure aria-label={t.pasteTitle} tabIndex={0} className="overflow-x-auto rounded-lg border">
        <table className="data-table">
          <tbody>
            {[...rows.slice(0, ROWS_SHOWN).entries()].map(([number, row]) => (
              <tr key={number} className="first:border-t-0">
                {columns.map((column) => {
                  const isTaken = number >= skippedRows && (typeof choice === "string" || choice === column);
                  return (
                    <td
                      key={column}
                      className={cx("max-w-48 truncate", isTaken ? "bg-accent-soft font-medium" : "text-muted")}
                    >
                      {row[column]}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </figure>
    </Dialog>
  );
}
