import { ChevronDown } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { cx } from "../../../ui/cx.ts";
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
    <span data-field={field} className={cx("relative block h-8 min-w-0", className)}>
      <select
        aria-label={label}
        aria-describedby={describedBy}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className="control cursor-pointer appearance-none truncate pr-6 disabled:cursor-default disabled:opacity-100"
      >
        {children}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-1.5 size-3.5 text-muted" />
    </span>
  );
}

export function optionsOf<Value extends string>(values: readonly Value[], labels: Record<Value, string>): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {labels[value]}
    </option>
  ));
}
