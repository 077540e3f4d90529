import { type ClipboardEvent, type ReactElement, type ReactNode, useState } from "react";
import { onDemand } from "../on-demand.tsx";
import { separatorIn, splitLines } from "./pasted-text.ts";

const PasteDialog = onDemand(async () => (await import("./paste-dialog.tsx")).PasteDialog);

/** The field's text on either side of the paste. */
export type Surroundings = Record<"before" | "after", string>;

interface PastedValuesProps {
  onValues: (values: string[], around: Surroundings) => void;
  /** One field. */
  children: ReactNode;
}

/**
 * Takes several values that are pasted into a field: a column or a spreadsheet's row at once, and a table once the
 * person has said which cells. A text area takes a column by itself.
 */
export function PastedValues({ onValues, children }: PastedValuesProps): ReactElement {
  const [table, setTable] = useState<{ text: string; around: Surroundings }>();

  function take(event: ClipboardEvent): void {
    const field = event.target as HTMLInputElement | HTMLTextAreaElement;
    const text = event.clipboardData.getData("text");
    const lines = splitLines(text);
    const isArea = field instanceof HTMLTextAreaElement;
    const isTable = lines.some(separatorIn) && (isArea || lines.length > 1);
    const values = lines.flatMap((line) => splitLines(line.replaceAll("\t", "\n")));
    if (field.readOnly || !(isTable || (!isArea && values.length > 1))) return;
    event.preventDefault();
    event.stopPropagation();
    const { value, selectionStart, selectionEnd } = field;
    const around = { before: value.slice(0, selectionStart ?? 0), after: value.slice(selectionEnd ?? 0) };
    if (isTable) setTable({ text, around });
    else onValues([...new Set(values)], around);
  }

  return (
    <>
      <div className="contents" onPasteCapture={take}>
        {children}
      </div>
      {table && (
        <PasteDialog
          text={table.text}
          onAdd={(values) => {
            setTable(undefined);
            onValues(values, table.around);
          }}
          onClose={() => setTable(undefined)}
        />
      )}
    </>
  );
}
