import { type KeyboardEvent, type ReactElement, useState } from "react";
import { useMessages } from "../i18n/locale.ts";
import { messages } from "./messages.ts";
import { parseNumber } from "./parse-number.ts";
import { TextField, type TextFieldProps } from "./text-field.tsx";

interface NumberFieldProps extends Omit<TextFieldProps, "value" | "onChange" | "type" | "inputProps"> {
  value: number | null | undefined;
  /** Called on each key: null when blank, NaN when the text is not a number. */
  onChange: (value: number | null) => void;
  /** Bounds for the arrow keys. A typed value is never changed silently: the caller reports it as an error. */
  min?: number;
  max?: number;
}

const STEPS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

function toText(value: number | null): string {
  return value === null || Number.isNaN(value) ? "" : String(value);
}

export function NumberField({
  value = null,
  onChange,
  min = -Infinity,
  max = Infinity,
  ...props
}: NumberFieldProps): ReactElement {
  const t = useMessages(messages);
  // What was typed is shown for as long as it means the value, so that "1." and "１２" survive a render.
  const [typed, setTyped] = useState<string>();
  const text = typed !== undefined && Object.is(parseNumber(typed), value) ? typed : toText(value);

  function type(next: string): void {
    setTyped(next);
    onChange(parseNumber(next));
  }

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by === undefined || event.altKey || props.isReadOnly) return;
    event.preventDefault();
    const stepped = Number(((value || 0) + by * (event.shiftKey ? 10 : 1)).toFixed(10));
    type(String(Math.min(max, Math.max(min, stepped))));
  }

  function tidy(): void {
    if (!Number.isNaN(value)) setTyped(undefined);
    props.onBlur?.();
  }

  return (
    <TextField
      {...props}
      value={text}
      onChange={type}
      onBlur={tidy}
      error={Number.isNaN(value) ? t.notANumber : props.error}
      inputProps={{ inputMode: "decimal", onKeyDown: step }}
    />
  );
}
