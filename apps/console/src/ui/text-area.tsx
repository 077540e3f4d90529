import type { ClipboardEventHandler, ReactElement, Ref } from "react";
import { TextArea as AriaTextArea, TextField } from "react-aria-components";
import { cx } from "./cx.ts";
import { FieldFrame, type FieldProps, fieldRootProps } from "./field.tsx";
import { keepKeysInComposition } from "./ime.ts";

interface TextAreaProps extends FieldProps {
  value: string;
  onChange?: (value: string) => void;
  onPaste?: ClipboardEventHandler<HTMLTextAreaElement>;
  rows?: number;
  isReadOnly?: boolean;
  /** A monospaced face, for JSON and configuration. */
  mono?: boolean;
  ref?: Ref<HTMLTextAreaElement>;
}

export function TextArea(props: TextAreaProps): ReactElement {
  const { value, onChange, onPaste, rows = 3, isReadOnly, mono, placeholder, ref } = props;
  return (
    <TextField {...fieldRootProps(props)} value={value} onChange={onChange} isReadOnly={isReadOnly}>
      <FieldFrame field={props}>
        <AriaTextArea
          ref={ref}
          rows={rows}
          onPaste={onPaste}
          placeholder={placeholder}
          spellCheck={!mono}
          onKeyDownCapture={keepKeysInComposition}
          className={cx("control py-1.5", mono && "font-mono text-xs leading-5")}
        />
      </FieldFrame>
    </TextField>
  );
}
