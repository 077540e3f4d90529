import { ChevronDown } from "lucide-react";
import { type ReactElement, type Ref, useMemo, useState } from "react";
import { ComboBox as AriaComboBox, Button, Group, Input } from "react-aria-components";
import { cx } from "./cx.ts";
import { FieldFrame, type FieldProps, fieldRootProps } from "./field.tsx";
import { keepKeysInComposition } from "./ime.ts";
import { OptionsPopover } from "./options.tsx";
import { type Suggestions, suggest } from "./suggest.ts";
import { usePick } from "./use-pick.ts";

interface ComboBoxProps extends FieldProps {
  value: string;
  /** Called on each key, and with the `value` of a picked suggestion. */
  onChange: (value: string) => void;
  suggestions: Suggestions;
  mono?: boolean;
  ref?: Ref<HTMLInputElement>;
}

/** Free text with suggestions. */
export function ComboBox(props: ComboBoxProps): ReactElement {
  const { value, onChange, suggestions, placeholder, mono, ref } = props;
  // Typing narrows the list; the button and the arrow keys show all of it.
  const [isTyping, setTyping] = useState(false);
  const pick = usePick(onChange);
  const filter = isTyping ? value : "";
  const options = useMemo(() => suggest(suggestions, filter), [suggestions, filter]);
  return (
    <AriaComboBox
      {...fieldRootProps(props)}
      allowsCustomValue
      items={options}
      inputValue={value}
      onInputChange={(text) => {
        setTyping(true);
        onChange(text);
      }}
      {...pick}
      onOpenChange={(_, trigger) => trigger === "manual" && setTyping(false)}
    >
      <FieldFrame field={props}>
        <Group className="control flex items-center px-0">
          <Input
            ref={ref}
            placeholder={placeholder}
            onKeyDownCapture={keepKeysInComposition}
            className={cx("h-7.5 w-full min-w-0 pl-2.5 text-ellipsis outline-none", mono && "font-mono")}
          />
          <Button className={cx("h-7.5 cursor-pointer px-1.5 text-muted", suggestions.length === 0 && "hidden")}>
            <ChevronDown className="size-3.5" />
          </Button>
        </Group>
      </FieldFrame>
      <OptionsPopover options={options} />
    </AriaComboBox>
  );
}
