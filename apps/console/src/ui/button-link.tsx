import { createLink } from "@tanstack/react-router";
import type { ComponentProps, ReactElement } from "react";
import { type ButtonLook, buttonClass } from "./button.tsx";

/** A plain link that looks like a button, for addresses outside the router. */
export function ButtonAnchor({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<"a"> & ButtonLook): ReactElement {
  return (
    <a {...props} className={buttonClass({ variant, size, className })}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

/** The router's Link, looking like a button. */
export const ButtonLink = createLink(ButtonAnchor);
