import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { cx } from "./cx.ts";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  description?: ReactNode;
  className?: string;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, description, className, children }: EmptyStateProps): ReactElement {
  return (
    <div className={cx("flex flex-col items-center gap-1 px-6 py-12 text-center", className)}>
      {Icon && <Icon className="mb-2 box-content size-5 rounded-lg bg-sunken p-2.5 text-muted" />}
      <p className="font-semibold">{title}</p>
      {description && <p className="max-w-md text-muted">{description}</p>}
      {children && <div className="mt-3 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
