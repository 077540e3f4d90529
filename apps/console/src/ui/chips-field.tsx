import { X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactElement, type Ref, useMemo, useRef, useState } from "react";
import { ComboBox, Group, Input } from "react-aria-components";
import { useMessages } from "../i18n/locale.ts";
import { cx } from "./cx.ts";
import { FieldFrame, type FieldProps, fieldRootProps } from "./field.tsx";
import { isComposing, keepKeysInComposition } from "./ime.ts";
import { messages } from "./messages.ts";
import { OptionsPopover } from "./options.tsx";
import { PastedValues } from "./paste/pasted-values.tsx";
import { type Suggestions, suggest } from "./suggest.ts";
import { usePick } from "./use-pick.ts";

interface ChipsFieldProps extends FieldProps {
  value: readonly string[];
  onChange: (value: string[]) => void;
  suggestions?: Suggestions;
  /** Marks single chips as wrong. */
  isChipInvalid?: (chip: string) => boolean;
  /** The text that is not yet a chip, for a caller that wants to hold it. `onTextChange` follows `onChange`. */
  text?: string;
  onTextChange?: (text: string) => void;
  ref?: Ref<HTMLInputElement>;
}

const SEPARATOR = /[,，、\t\r\n]/;
const MOST_CHIPS_SHOWN = 100;
const NO_SUGGESTIONS: Suggestions = [];

/** A list of values. Enter, a comma, a paste or leaving the field adds what was typed. */
export function ChipsField(props: ChipsFieldProps): ReactElement {
  const { value, onChange, suggestions = NO_SUGGESTIONS, isChipInvalid, isDisabled, placeholder, onBlur, ref } = props;
  const t = useMessages(messages);
  const [ownText, setOwnText] = useState("");
  const { text = ownText, onTextChange: setText = setOwnText } = props;
  const [showsAll, setShowsAll] = useState(false);
  const inComposition = useRef(false);
  const pick = usePick((picked) => add([picked]));
  const chips = useMemo(() => [...new Set(value)], [value]);
  const options = useMemo(() => {
    const taken = new Set(chips);
    return suggest(
      suggestions.filter((each) => !taken.has(typeof each === "string" ? each : each.value)),
      text,
    );
  }, [suggestions, chips, text]);
  const hiddenCount = showsAll ? 0 : Math.max(0, chips.length - MOST_CHIPS_SHOWN);

  function add(parts: string[], rest = ""): void {
    const added = parts.map((part) => part.trim()).filter(Boolean);
    if (added.length > 0) onChange([...new Set([...chips, ...added])]);
    if (rest !== text || added.length > 0) setText(rest);
  }

  function type(typed: string): void {
    const parts = inComposition.current ? [typed] : typed.split(SEPARATOR);
    const rest = parts.pop() ?? "";
    add(parts, parts.length > 0 ? rest.trimStart() : rest);
  }

  /** One line such as `a, b`, whose last value would otherwise be left as text. */
  function paste(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData("text");
    if (!SEPARATOR.test(pasted)) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    add((text.slice(0, selectionStart ?? 0) + pasted + text.slice(selectionEnd ?? 0)).split(SEPARATOR));
  }

  function handleKey(event: KeyboardEvent<HTMLInputElement>): void {
    keepKeysInComposition(event);
    if (isComposing(event)) return;
    const isOnSuggestion = event.currentTarget.hasAttribute("aria-activedescendant");
    if (event.key === "Enter" && text !== "" && !isOnSuggestion) {
      event.preventDefault();
      add([text]);
    }
    if (event.key === "Backspace" && text === "" && !event.repeat && chips.length > 0) onChange(chips.slice(0, -1));
  }

  return (
    <PastedValues onValues={(values, { before, after }) => add([before, ...values, after])}>
      <ComboBox
        {...fieldRootProps(props)}
        allowsCustomValue
        items={options}
        inputValue={text}
        onInputChange={type}
        {...pick}
        onBlur={() => {
          add(text.split(SEPARATOR));
          onBlur?.();
        }}
      >
        <FieldFrame field={props}>
          <Group className="control flex max-h-48 flex-wrap items-center gap-1 overflow-y-auto p-0.75">
            {hiddenCount > 0 && (
              <button type="button" className="link px-1.5 text-xs" onClick={() => setShowsAll(true)}>
                {t.showMore(hiddenCount)}
              </button>
            )}
            {chips.slice(hiddenCount).map((chip) => (
              <span
                key={chip}
                className={cx(
                  "flex h-6 max-w-full items-center rounded pl-2",
                  isChipInvalid?.(chip) ? "bg-danger-soft text-danger" : "bg-sunken",
                )}
              >
                <span className="truncate">{chip}</span>
                <button
                  type="button"
                  aria-label={t.remove(chip)}
                  disabled={isDisabled}
                  className="grid size-6 shrink-0 cursor-pointer place-items-center rounded text-muted hover:text-ink"
                  onClick={(event) => {
                    event.currentTarget.closest(".control")?.querySelector("input")?.focus();
                    onChange(chips.filter((other) => other !== chip));
                  }}
                >
                  <X className="size-3" />
                </button>
              </span>
            ))}
            <Input
              ref={ref}
              placeholder={chips.length === 0 ? placeholder : undefined}
              onKeyDownCapture={handleKey}
              onPaste={paste}
              onCompositionStart={() => {
                inComposition.current = true;
              }}
              onCompositionEnd={(event) => {
                inComposition.current = false;
                type(event.currentTarget.value);
              }}
              className="h-6 w-16 flex-1 px-1.5 outline-none"
            />
          </Group>
        </FieldFrame>
        <OptionsPopover options={options} />
      </ComboBox>
    </PastedValues>
  );
}
