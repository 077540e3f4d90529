import type { ReactElement, ReactNode } from "react";
import { SwitchButton, SwitchField, type SwitchFieldProps } from "react-aria-components";

interface SwitchProps extends Omit<SwitchFieldProps, "children"> {
  /** The label; without one, give `aria-label`. */
  children?: ReactNode;
}

export function Switch({ children, ...props }: SwitchProps): ReactElement {
  return (
    <SwitchField {...props}>
      <SwitchButton className="group relative flex min-h-6 w-fit cursor-pointer items-center gap-2 rounded-sm data-disabled:cursor-default">
        <span className="flex h-4 w-7 shrink-0 items-center rounded-full bg-series-6 p-0.5 transition-colors group-data-disabled:opacity-50 group-data-selected:bg-accent-solid">
          <span className="size-3 rounded-full bg-on-solid shadow-xs transition-transform group-data-selected:translate-x-3" />
        </span>
        {children}
      </SwitchButton>
    </SwitchField>
  );
}
