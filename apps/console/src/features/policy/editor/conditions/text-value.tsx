import { type ReactElement, useId, useRef, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { NoteLine } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { blankValue, mayBeEmpty } from "../model/comparison.ts";
import { SuggestionList } from "./suggestion-list.tsx";
import type { ValueProps } from "./use-comparison.ts";

/** A name, a pattern or a network. */
export function TextValue({ comparison: { fact, op, value }, onChange, error, warning }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const noteId = useId();
  const input = useRef<HTMLInputElement>(null);
  const box = useRef<HTMLDivElement>(null);
  // Not on focus alone: the editor moves that to a blank, where nobody has asked for a list.
  const [isInUse, setInUse] = useState(false);
  const isName = op === "eq" || op === "ne";
  const text = typeof value === "string" ? value : "";
  const example = op === "inNetwork" ? t.networkPlaceholder : t.patternPlaceholder;
  const change = (next: string): void => onChange({ value: next || blankValue(fact, op) });
  return (
    // Contained, and not a flex item, the input is laid out alone on a key. Otherwise so is every box round it.
    <div ref={box} className="space-y-1">
      <input
        ref={input}
        {...(isName && { role: "combobox", "aria-autocomplete": "list", "aria-expanded": false })}
        aria-label={t.value}
        aria-invalid={error !== undefined}
        aria-describedby={error || warning ? noteId : undefined}
        autoComplete="off"
        spellCheck={false}
        placeholder={isName ? (mayBeEmpty(fact) ? t.emptyPlaceholder : undefined) : example}
        value={text}
        onChange={(event) => {
          setInUse(true);
          change(event.target.value);
        }}
        onClick={() => setInUse(true)}
        onKeyDown={({ key }) => key === "ArrowDown" && setInUse(true)}
        onBlur={() => setInUse(false)}
        className={cx("control block h-8 contain-strict", !isName && "font-mono placeholder:font-sans")}
      />
      <NoteLine id={noteId} error={error} warning={warning} />
      {isName && isInUse && (
        <SuggestionList id={`${noteId}-list`} input={input} below={box} fact={fact} text={text} onPick={change} />
      )}
    </div>
  );
}
