import { Search } from "lucide-react";
import type { ReactElement } from "react";
import { SearchField as AriaSearchField, Input } from "react-aria-components";
import { cx } from "./cx.ts";
import { keepKeysInComposition } from "./ime.ts";

interface SearchFieldProps {
  /** The accessible name and the placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
  className?: string;
}

export function SearchField({ label, className, ...props }: SearchFieldProps): ReactElement {
  return (
    <AriaSearchField {...props} aria-label={label} className={cx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <Input placeholder={label} onKeyDownCapture={keepKeysInComposition} className="control pl-8" />
    </AriaSearchField>
  );
}
