import { type ClipboardEvent, type ReactElement, useMemo, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { TextArea } from "../../ui/text-area.tsx";
import { messages } from "./messages.ts";
import { PasteDialog } from "./paste-dialog.tsx";
import { type PastedTable, readTable, separatorIn, splitLines } from "./pasted-cells.ts";

interface ValuesFieldProps {
  value: string;
  onChange: (text: string) => void;
  error?: string;
  isReadOnly: boolean;
}

/** A table that was pasted, and the text on either side of where it goes. */
interface Paste {
  table: PastedTable;
  before: string;
  after: string;
}

export function ValuesField({ value, onChange, error, isReadOnly }: ValuesFieldProps): ReactElement {
  const t = useMessages(messages);
  const [paste, setPaste] = useState<Paste>();
  const lines = useMemo(() => splitLines(value), [value]);
  const count = useMemo(() => new Set(lines).size, [lines]);
  const undivided = useMemo(() => lines.find(separatorIn), [lines]);

  function catchTable(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const table = isReadOnly ? undefined : readTable(event.clipboardData.getData("text"));
    if (!table) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    setPaste({ table, before: value.slice(0, selectionStart), after: value.slice(selectionEnd) });
  }

  function insert({ before, after }: Paste, values: string[]): void {
    onChange([before.trimEnd(), ...values, after.trimStart()].filter(Boolean).join("\n"));
    setPaste(undefined);
  }

  return (
    <>
      <TextArea
        mono
        rows={16}
        label={t.valuesField}
        placeholder={t.valuesPlaceholder}
        description={t.count(count) + (lines.length > count ? ` · ${t.repeats(lines.length - count)}` : "")}
        warning={undivided && t.oneValue(undivided.slice(0, 80))}
        error={error}
        value={value}
        isReadOnly={isReadOnly}
        onChange={onChange}
        onPaste={catchTable}
      />
      {paste && (
        <PasteDialog
          table={paste.table}
          onAdd={(values) => insert(paste, values)}
          onClose={() => setPaste(undefined)}
        />
      )}
    </>
  );
}
