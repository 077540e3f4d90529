import type { FactName } from "@usher/engine";
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useMemo, useState } from "react";
import { Popover } from "react-aria-components";
import { useMessages } from "../../../../i18n/locale.ts";
import { suggest } from "../../../../ui/suggest.ts";
import { messages } from "./messages.ts";
import { useSuggestions } from "./use-suggestions.ts";

const MOST_SHOWN = 8;

interface SuggestionListProps {
  id: string;
  input: RefObject<HTMLInputElement | null>;
  /** The field with its warning, whose fix must stay in reach. */
  below: RefObject<HTMLElement | null>;
  fact: FactName;
  text: string;
  onPick: (value: string) => void;
}

/**
 * The list under the value that has the focus. A ComboBox in each row would cost a large rule too much to open and to
 * type in. It keeps out of the way of a name that is complete, until ↓ asks for it.
 */
export function SuggestionList({ id, input, below, fact, text, onPick }: SuggestionListProps): ReactNode {
  const t = useMessages(messages);
  const all = useSuggestions(fact, text);
  const options = useMemo(() => suggest(all, text).slice(0, MOST_SHOWN), [all, text]);
  // Each key that changes the text starts afresh.
  const [moved, setMoved] = useState<{ text: string; isOpen: boolean; active?: string }>();
  const { isOpen: isWanted, active } =
    moved?.text === text ? moved : { isOpen: !all.some(({ value }) => value === text), active: undefined };
  const isOpen = isWanted && options.length > 0;
  const at = isOpen ? options.findIndex(({ value }) => value === active) : -1;

  function pick(value: string): void {
    setMoved({ text: value, isOpen: false });
    onPick(value);
  }

  const handleKey = useEffectEvent((event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = options.at(event.key === "ArrowUp" ? Math.max(at, 0) - 1 : (at + 1) % options.length);
      setMoved({ text, isOpen: true, active: next?.value });
    } else if (event.key === "Enter" && active !== undefined && at >= 0) pick(active);
    else if (event.key === "Escape" && isOpen) setMoved({ text, isOpen: false });
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const field = input.current;
    field?.addEventListener("keydown", handleKey);
    return () => field?.removeEventListener("keydown", handleKey);
  }, [input]);
  useEffect(() => {
    const field = input.current;
    if (!field || !isOpen) return;
    const state = { "aria-controls": id, "aria-activedescendant": at < 0 ? "" : `${id}-${at}` };
    field.ariaExpanded = "true";
    for (const [name, value] of Object.entries(state)) field.setAttribute(name, value);
    return () => {
      field.ariaExpanded = "false";
      for (const name of Object.keys(state)) field.removeAttribute(name);
    };
  }, [input, id, isOpen, at]);

  return (
    isOpen && (
      <Popover isOpen isNonModal triggerRef={below} offset={4} placement="bottom start" className="popover">
        <section aria-label={t.suggestions}>
          {" "}
          <div id={id} role="listbox" aria-label={t.suggestions} className="max-w-md min-w-56 p-1">
            {options.map(({ value, description }, index) => (
              // biome-ignore lint/a11y: the focus stays in the field, whose keys choose
              <div
                key={value}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === at}
                className="option justify-between gap-4 hover:bg-sunken aria-selected:bg-accent-soft"
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => pick(value)}
              >
                <span className="truncate">{value}</span>{" "}
                <span className="text-xs whitespace-nowrap text-muted tabular-nums">{description}</span>
              </div>
            ))}
          </div>
        </section>
      </Popover>
    )
  );
}
