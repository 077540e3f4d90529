import { type ReactElement, type ReactNode, useId } from "react";
import { cx } from "./cx.ts";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list that reaches the edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

/** What scrolls must be reachable by keyboard, but a card that fits should cost no press of Tab. */
function focusableWhileScrolling(box: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
  for (const element of [box, ...box.children]) observer.observe(element);
  return () => observer.disconnect();
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactElement {
  const titleId = useId();
  return (
    <section aria-labelledby={title ? titleId : undefined} className={cx("card", className)}>
      {title && (
        <div className="flex min-h-11 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2">
          <div className="min-w-0 flex-1 basis-44">
            <h2 id={titleId} className="font-semibold wrap-anywhere">
              {title}
            </h2>
            {description && <p className="text-xs text-muted wrap-anywhere">{description}</p>}
          </div>
          {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div
        ref={flush ? focusableWhileScrolling : undefined}
        className={flush ? "relative overflow-x-auto" : "flex flex-col gap-3 p-4"}
      >
        {children}
      </div>
    </section>
  );
}
