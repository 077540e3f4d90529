import { ChevronDown } from "lucide-react";
import type { ReactElement, Ref } from "react";
import { Select as AriaSelect, Button, SelectValue } from "react-aria-components";
import { FieldFrame, type FieldProps, fieldRootProps } from "./field.tsx";
import { type Options, OptionsPopover } from "./options.tsx";

interface SelectProps<Value extends string> extends FieldProps {
  value: Value | null;
  onChange: (value: Value) => void;
  options: Options<Value>;
  ref?: Ref<HTMLButtonElement>;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactElement {
  const { value, onChange, options, placeholder, ref } = props;
  return (
    <AriaSelect
      {...fieldRootProps(props)}
      placeholder={placeholder}
      value={value}
      onChange={(key) => onChange(key as Value)}
    >
      <FieldFrame field={props}>
        <Button ref={ref} className="control flex cursor-pointer items-center gap-1 pr-1.5 text-left">
          <SelectValue className="flex-1 truncate data-placeholder:text-muted">
            {({ isPlaceholder, selectedText, defaultChildren }) => (isPlaceholder ? defaultChildren : selectedText)}
          </SelectValue>
          <ChevronDown className="size-3.5 text-muted" />
        </Button>
      </FieldFrame>
      <OptionsPopover options={options} />
    </AriaSelect>
  );
}
