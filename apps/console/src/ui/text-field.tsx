import type { ComponentProps, ReactElement, ReactNode, Ref } from "react";
import { TextField as AriaTextField, Input } from "react-aria-components";
import { cx } from "./cx.ts";
import { FieldFrame, type FieldProps, fieldRootProps } from "./field.tsx";
import { keepKeysInComposition } from "./ime.ts";

export interface TextFieldProps extends FieldProps {
  value: string;
  onChange?: (value: string) => void;
  type?: "text" | "password" | "url" | "email" | "time" | "datetime-local";
  isReadOnly?: boolean;
  /** A monospaced face, for ids and hosts. */
  mono?: boolean;
  /** A unit, shown inside the box. */
  suffix?: ReactNode;
  inputProps?: Omit<ComponentProps<"input">, "className" | "ref">;
  ref?: Ref<HTMLInputElement>;
}

export function TextField(props: TextFieldProps): ReactElement {
  const { value, onChange, type, isReadOnly, isDisabled, mono, suffix, placeholder, inputProps, ref } = props;
  return (
    <AriaTextField {...fieldRootProps(props)} value={value} onChange={onChange} type={type} isReadOnly={isReadOnly}>
      <FieldFrame field={props}>
        <div className="control flex items-center px-0" data-disabled={isDisabled || isReadOnly || undefined}>
          <Input
            autoComplete="off"
            spellCheck={false}
            {...inputProps}
            ref={ref}
            placeholder={placeholder}
            onKeyDownCapture={keepKeysInComposition}
            className={cx("h-7.5 w-full min-w-0 px-2.5 outline-none", mono && "font-mono")}
          />
          {suffix && <span className="shrink-0 pr-2.5 text-xs text-muted">{suffix}</span>}
        </div>
      </FieldFrame>
    </AriaTextField>
  );
}
