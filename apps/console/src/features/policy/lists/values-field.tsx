import { type ReactElement, useMemo } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { separatorIn, splitLines } from "../../../ui/paste/pasted-text.ts";
import { PastedValues, type Surroundings } from "../../../ui/paste/pasted-values.tsx";
import { TextArea } from "../../../ui/text-area.tsx";
import { messages } from "./messages.ts";

interface ValuesFieldProps {
  value: string;
  onChange: (text: string) => void;
  error?: string;
  isReadOnly: boolean;
}

export function ValuesField({ value, onChange, error, isReadOnly }: ValuesFieldProps): ReactElement {
  const t = useMessages(messages);
  const lines = useMemo(() => splitLines(value), [value]);
  const count = useMemo(() => new Set(lines).size, [lines]);
  const undivided = useMemo(() => lines.find(separatorIn), [lines]);

  function insert(values: string[], { before, after }: Surroundings): void {
    onChange([before.trimEnd(), ...values, after.trimStart()].filter(Boolean).join("\n"));
  }

  return (
    <PastedValues onValues={insert}>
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
      />
    </PastedValues>
  );
}
