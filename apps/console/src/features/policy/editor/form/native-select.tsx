import { type ReactElement, type ReactNode, useState } from "react";
import { cx } from "../../../../ui/cx.ts";
import type { FieldKey } from "../review/field-key.ts";

interface NativeSelectProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  field?: FieldKey;
  describedBy?: string;
  className?: string;
  /** With it, the select has the chosen option alone, under this name, until it is pointed at or focused. */
  restingLabel?: string;
  children: ReactNode;
}

/** The browser's own select, which costs next to nothing to mount: a rule may hold thousands. */
export function NativeSelect<Value extends string>(props: NativeSelectProps<Value>): ReactElement {
  const { label, value, onChange, field, describedBy, className, restingLabel, children } = props;
  const [isReached, setReached] = useState(false);
  const reach = (): void => setReached(true);
  return (
    <span data-field={field} className={cx("block h-8 min-w-0", className)}>
      <select
        aria-label={label}
        aria-describedby={describedBy}
        value={value}
        onPointerEnter={reach}
        onPointerDown={reach}
        onFocus={reach}
        onChange={(event) => onChange(event.target.value as Value)}
        className="control glyph glyph-open cursor-pointer appearance-none pr-6 text-ellipsis disabled:cursor-default disabled:opacity-100"
      >
        {isReached || restingLabel === undefined ? children : <option value={value}>{restingLabel}</option>}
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
