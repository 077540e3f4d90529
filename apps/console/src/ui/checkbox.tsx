import { Check, Minus } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { CheckboxButton, CheckboxField, type CheckboxFieldProps } from "react-aria-components";

interface CheckboxProps extends Omit<CheckboxFieldProps, "children"> {
  /** The label; without one, give `aria-label`. */
  children?: ReactNode;
}

export function Checkbox({ children, ...props }: CheckboxProps): ReactElement {
  return (
    <CheckboxField {...props}>
      <CheckboxButton className="group relative flex min-h-6 w-fit cursor-pointer items-center gap-2 rounded-sm data-disabled:cursor-default">
        <span className="grid size-4 shrink-0 place-items-center rounded-sm border border-series-6 bg-surface text-on-solid group-data-disabled:opacity-50 group-data-selected:border-accent-solid group-data-selected:bg-accent-solid">
          {props.isIndeterminate ? (
            <Minus strokeWidth={3} className="size-3 text-accent" />
          ) : (
            <Check strokeWidth={3} className="invisible size-3 group-data-selected:visible" />
          )}
        </span>
        {children}
      </CheckboxButton>
    </CheckboxField>
  );
}
