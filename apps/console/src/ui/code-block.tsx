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
    <div className={cx("relative min-w-0", className)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <figure aria-label={label} tabIndex={0} className="max-h-112 overflow-auto rounded-lg bg-sunken p-3 pr-24">
        <pre className="text-xs leading-5">{text}</pre>
      </figure>
      <CopyButton text={text} className="absolute top-2 right-2" />
    </div>
  );
}
