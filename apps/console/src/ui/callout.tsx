import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { cx } from "./cx.ts";
import { TONE_CLASSES, type Tone } from "./tone.ts";

interface CalloutProps {
  tone?: Tone;
  title?: string;
  /** Buttons at the end. */
  actions?: ReactNode;
  /** A danger callout is announced as an alert, unless it is quiet. */
  isQuiet?: boolean;
  className?: string;
  children?: ReactNode;
}

const ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Callout({ tone = "accent", title, actions, isQuiet, className, children }: CalloutProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" && !isQuiet ? "alert" : undefined}
      className={cx(
        "flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border border-current/15 px-3 py-2",
        TONE_CLASSES[tone],
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2">
        <Icon className="mt-0.5" />
        <div className="min-w-0 flex-1 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          <div className="text-ink">{children}</div>
        </div>
      </div>
      {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
