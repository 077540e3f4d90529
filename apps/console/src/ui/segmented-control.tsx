import type { ReactElement } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { cx } from "./cx.ts";
import type { Option } from "./options.tsx";

interface SegmentedControlProps<Value extends string> {
  /** For screen readers. */
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly Option<Value>[];
  size?: "sm" | "md";
  isDisabled?: boolean;
  className?: string;
}

export function SegmentedControl<Value extends string>(props: SegmentedControlProps<Value>): ReactElement {
  const { label, value, onChange, options, size, isDisabled, className } = props;
  return (
    <ToggleButtonGroup
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([key]) => onChange(key as Value)}
      isDisabled={isDisabled}
      className={cx("inline-flex w-fit max-w-full shrink-0 flex-wrap rounded-md bg-sunken p-0.5", className)}
    >
      {options.map((option) => (
        <ToggleButton
          key={option.value}
          id={option.value}
          isDisabled={option.isDisabled}
          className={cx(
            "button rounded-[5px] text-muted hover:text-ink data-selected:border-line-strong data-selected:bg-surface data-selected:text-ink",
            size === "sm" ? "h-auto min-h-6 px-2 text-xs" : "h-auto min-h-7 px-2.5",
          )}
        >
          <span className="min-w-0 whitespace-normal">{option.label ?? option.value}</span>
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
