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

// React Aria's own pending state leaves an announcement that points at the button after it has gone.
const PENDING = { "aria-disabled": true, type: "button", onPress: undefined } as const;

export function buttonClass({ variant = "secondary", size, className }: ButtonLook): string {
  return cx("button", `button-${variant}`, size === "sm" && "button-sm", className);
}

export function Button({
  variant,
  size,
  icon: Icon,
  isPending,
  className,
  children,
  ...props
}: ButtonProps): ReactElement {
  return (
    <AriaButton {...props} {...(isPending && PENDING)} className={buttonClass({ variant, size, className })}>
      {isPending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}
