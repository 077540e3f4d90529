import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { cx } from "./cx.ts";
import { TONE_CLASSES, type Tone } from "./tone.ts";

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = "neutral", icon: Icon, className, children, ...props }: BadgeProps): ReactElement {
  return (
    <span
      {...props}
      className={cx(
        "inline-flex min-h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 text-xs font-medium wrap-break-word break-keep",
        TONE_CLASSES[tone],
        className,
      )}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}
