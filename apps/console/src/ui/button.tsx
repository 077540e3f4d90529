import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode, Ref } from "react";
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from "react-aria-components";
import { cx } from "./cx.ts";

export interface ButtonLook {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "sm" | "md";
  icon?: LucideIcon;
  className?: string;
}

export interface ButtonProps extends Omit<AriaButtonProps, "className" | "children">, ButtonLook {
  children?: ReactNode;
  ref?: Ref<HTMLButtonElement>;
}

export function buttonClass({ variant = "secondary", size, className }: ButtonLook): string {
  return cx("button", `button-${variant}`, size === "sm" && "button-sm", className);
}

export function Button({ variant, size, icon: Icon, className, children, ...props }: ButtonProps): ReactElement {
  return (
    <AriaButton {...props} className={buttonClass({ variant, size, className })}>
      {props.isPending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}
