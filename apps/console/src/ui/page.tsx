import { type ReactElement, type ReactNode, useEffect } from "react";
import { cx } from "./cx.ts";

interface PageProps {
  /** The heading, and the browser tab's title. */
  title: string;
  description?: ReactNode;
  /** Buttons, the main one last. */
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** The frame of every page. The window scrolls, under a navigation bar that is `top-12` high. */
export function Page({ title, description, actions, className, children }: PageProps): ReactElement {
  useEffect(() => {
    document.title = `${title} · Usher`;
  }, [title]);
  return (
    <div className={cx("mx-auto flex max-w-400 flex-col gap-4 px-4 pt-5 pb-8 lg:px-6", className)}>
      <div className="flex flex-wrap items-center gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-56">
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {description && <p className="mt-0.5 max-w-3xl text-muted">{description}</p>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
