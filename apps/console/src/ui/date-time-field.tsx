import { fromAbsolute, parseDateTime, toCalendarDateTime, toZoned } from "@internationalized/date";
import { MINUTE_MS } from "@usher/engine";
import { type ReactElement, type SyntheticEvent, useEffect, useImperativeHandle, useRef } from "react";
import { useMessages } from "../i18n/locale.ts";
import { cx } from "./cx.ts";
import { messages } from "./messages.ts";
import { TextField, type TextFieldProps } from "./text-field.tsx";

interface DateTimeFieldProps extends Omit<TextFieldProps, "value" | "onChange" | "type" | "inputProps"> {
  /** An ISO 8601 instant. */
  value: string | null | undefined;
  /** Gets an instant with the zone's offset, or null when blank. A half-filled field gives text that is no instant. */
  onChange: (value: string | null) => void;
  timeZone: string;
}

/** Fails validation, so that a date without its time is not saved as "no date". */
const INCOMPLETE = "incomplete";

function toWallClock(instant: string | null | undefined, timeZone: string): string {
  const ms = Date.parse(instant ?? "");
  if (Number.isNaN(ms)) return "";
  return toCalendarDateTime(fromAbsolute(ms, timeZone)).toString().replace(/:00$/, "");
}

function toInstant(wallClock: string, timeZone: string): string {
  const zoned = toZoned(parseDateTime(wallClock), timeZone);
  // Before standard time, which a year passes through as it is typed, offsets were not whole minutes.
  return zoned.offset % MINUTE_MS === 0 ? zoned.toString().replace(/\[.*/, "") : zoned.toAbsoluteString();
}

export function DateTimeField({ value, onChange, timeZone, ref, ...props }: DateTimeFieldProps): ReactElement {
  const t = useMessages(messages);
  const shown = toWallClock(value, timeZone);
  const box = useRef<HTMLInputElement>(null);
  useImperativeHandle(ref, () => box.current as HTMLInputElement);
  // Half a date is as empty to React as none, so it would outlast an Undo and be reported again.
  useEffect(() => {
    if (!value && box.current?.validity.badInput) box.current.value = "";
  }, [value]);

  // The browser sends no change while the field is half filled, so keys and blur are watched too.
  function report({ currentTarget: input }: SyntheticEvent<HTMLInputElement>): void {
    if (input.value !== "") {
      if (input.value !== shown) onChange(toInstant(input.value, timeZone));
      return;
    }
    const next = input.validity.badInput ? INCOMPLETE : null;
    if (next !== (value || null)) onChange(next);
  }

  return (
    <TextField
      description={timeZone}
      {...props}
      ref={box}
      type="datetime-local"
      value={shown}
      className={cx(props.className, shown === "" && "[&_input:not(:focus)]:text-muted")}
      error={value === INCOMPLETE ? t.incompleteDateTime : props.error}
      inputProps={{ max: "9999-12-31T23:59", onChange: report, onKeyUp: report, onBlur: report }}
    />
  );
}
