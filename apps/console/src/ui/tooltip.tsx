import type { ReactElement, ReactNode } from "react";
import { Tooltip as AriaTooltip, TooltipTrigger } from "react-aria-components";

interface TooltipProps {
  content: ReactNode;
  /** A React Aria control, or any element inside `<Focusable>`. */
  children: ReactNode;
}

export function Tooltip({ content, children }: TooltipProps): ReactElement {
  return (
    <TooltipTrigger delay={500} closeDelay={100}>
      {children}
      <AriaTooltip offset={6} className="max-w-xs rounded-md bg-ink px-2 py-1 text-xs text-canvas shadow-md">
        {content}
      </AriaTooltip>
    </TooltipTrigger>
  );
}
