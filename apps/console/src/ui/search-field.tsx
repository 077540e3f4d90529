import { Search } from "lucide-react";
import type { ReactElement, Ref } from "react";
import { SearchField as AriaSearchField, Input } from "react-aria-components";
import { cx } from "./cx.ts";
import { keepKeysInComposition } from "./ime.ts";

interface SearchFieldProps {
  /** The accessible name and the placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
  className?: string;
  ref?: Ref<HTMLInputElement>;
}

export function SearchField({ label, className, ref, ...props }: SearchFieldProps): ReactElement {
  return (
    <AriaSearchField {...props} aria-label={label} className={cx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <Input ref={ref} placeholder={label} onKeyDownCapture={keepKeysInComposition} className="control pl-8" />
    </AriaSearchField>
  );
}
