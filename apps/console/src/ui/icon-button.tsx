import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { Tooltip, TooltipTrigger } from "react-aria-components";
import { Button, type ButtonProps } from "./button.tsx";
import { cx } from "./cx.ts";

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** The accessible name and the tooltip. */
  label: string;
}

export function IconButton({ label, variant = "ghost", className, ...props }: IconButtonProps): ReactElement {
  return (
    <TooltipTrigger delay={500} closeDelay={100}>
      <Button {...props} aria-label={label} variant={variant} className={cx("aspect-square px-0", className)} />
      <Tooltip offset={6} className="max-w-xs rounded-md bg-ink px-2 py-1 text-xs text-canvas shadow-md">
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
