import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type MouseEvent, type ReactElement, type ReactNode, type Ref, useRef } from "react";
import { Button as AriaButton, type ButtonProps as AriaButtonProps, type PressEvent } from "react-aria-components";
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
  const isRepeat = useRef(false);
  const commits = isPending !== undefined || props.type === "submit" || variant === "primary" || variant === "danger";

  /** A double-click is one wish, and its second click can come before the button is pending, or after. */
  function noteRepeat(event: MouseEvent): void {
    isRepeat.current = commits && event.detail > 1;
    if (isRepeat.current) event.preventDefault();
  }

  function press(event: PressEvent): void {
    if (!isRepeat.current || event.pointerType === "keyboard") props.onPress?.(event);
  }

  return (
    <AriaButton
      {...props}
      onClickCapture={noteRepeat}
      onPress={press}
      {...(isPending && PENDING)}
      className={buttonClass({ variant, size, className })}
    >
      {isPending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}
