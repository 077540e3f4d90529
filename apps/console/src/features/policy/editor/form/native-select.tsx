import type { ReactElement, ReactNode } from "react";
import { cx } from "../../../../ui/cx.ts";
import type { FieldKey } from "../review/field-key.ts";

interface NativeSelectProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  field?: FieldKey;
  describedBy?: string;
  className?: string;
  children: ReactNode;
}

/** The browser's own select, which costs next to nothing to mount: a rule may hold thousands. */
export function NativeSelect<Value extends string>(props: NativeSelectProps<Value>): ReactElement {
  const { label, value, onChange, field, describedBy, className, children } = props;
  return (
    <span data-field={field} className={cx("block h-8 min-w-0", className)}>
      <select
        aria-label={label}
        aria-describedby={describedBy}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className="control glyph glyph-open cursor-pointer appearance-none pr-6 text-ellipsis disabled:cursor-default disabled:opacity-100"
      >
        {children}
      </select>
    </span>
  );
}

export function selectOptions<Value extends string>(
  values: readonly Value[],
  labels: Record<Value, string>,
): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {labels[value]}
    </option>
  ));
}
