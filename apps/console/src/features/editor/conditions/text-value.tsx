import type { FactName } from "@usher/engine";
import { type ReactElement, useContext, useId } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { NoteLine } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { blankValue, mayBeEmpty } from "../model/comparison.ts";
import { knownValues } from "../review/site.ts";
import { SiteContext } from "../state/editor-context.ts";
import type { ValueProps } from "./use-comparison.ts";

export function suggestionListId(fact: FactName): string {
  return `known-${fact}`;
}

/** A name, a pattern or a network. The browser draws the suggestions, so they add nothing to the cost of a key. */
export function TextValue({ comparison: { fact, op, value }, onChange, error, warning }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const noteId = useId();
  const hasSuggestions = knownValues(useContext(SiteContext), fact) !== undefined;
  const isName = op === "eq" || op === "ne";
  const example = op === "inNetwork" ? t.networkPlaceholder : t.patternPlaceholder;
  return (
    // Contained, and not a flex item, the input is laid out alone on a key. Otherwise so is every box round it.
    <div className="space-y-1">
      <input
        aria-label={t.value}
        aria-invalid={error !== undefined}
        aria-describedby={error || warning ? noteId : undefined}
        autoComplete="off"
        spellCheck={false}
        list={isName && hasSuggestions ? suggestionListId(fact) : undefined}
        placeholder={isName ? (mayBeEmpty(fact) ? t.emptyPlaceholder : undefined) : example}
        value={typeof value === "string" ? value : ""}
        onChange={(event) => onChange({ value: event.target.value || blankValue(fact, op) })}
        className={cx("control block h-8 contain-strict", !isName && "font-mono placeholder:font-sans")}
      />
      <NoteLine id={noteId} error={error} warning={warning} />
    </div>
  );
}
