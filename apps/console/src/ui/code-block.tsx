import type { ReactElement } from "react";
import { CopyButton } from "./copy-button.tsx";
import { cx } from "./cx.ts";

interface CodeBlockProps {
  /** For screen readers. */
  label: string;
  text: string;
  className?: string;
}

export function CodeBlock({ label, text, className }: CodeBlockProps): ReactElement {
  return (
    <div className={cx("flex min-w-0 items-start rounded-lg bg-sunken", className)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <figure aria-label={label} tabIndex={0} className="max-h-112 min-w-0 flex-1 overflow-auto rounded-lg p-3">
        <pre className="text-xs leading-5">{text}</pre>
      </figure>
      <CopyButton text={text} className="m-2 shrink-0" />
    </div>
  );
}
