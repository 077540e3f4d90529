import { Search } from "lucide-react";
import type { ReactElement, Ref } from "react";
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

export function SearchField({ label, onChange, className, ...props }: SearchFieldProps): ReactElement {
  return (
    <div className={cx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <input
        {...props}
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={(event) => onChange(event.target.value)}
        onKeyDownCapture={keepKeysInComposition}
        className="control pl-8"
      />
    </div>
  );
}
