import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { Button, type ButtonProps } from "./button.tsx";
import { cx } from "./cx.ts";
import { Tooltip } from "./tooltip.tsx";

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** The accessible name and the tooltip. */
  label: string;
}

export function IconButton({ label, variant = "ghost", className, ...props }: IconButtonProps): ReactElement {
  return (
    <Tooltip content={label}>
      <Button {...props} aria-label={label} variant={variant} className={cx("aspect-square px-0", className)} />
    </Tooltip>
  );
}
