import { Search } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { cx } from "./cx.ts";
import { keepKeysInComposition } from "./ime.ts";

interface SearchFieldProps {
  /** The accessible name and the placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
  className?: string;
}

export function SearchField({ label, value, onChange, className }: SearchFieldProps): ReactElement {
  // A value kept in the address follows a moment behind the keys, which would break off an input method's composition.
  const [text, setText] = useState(value);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (document.activeElement !== input.current) setText(value);
  }, [value]);

  function type(typed: string): void {
    setText(typed);
    onChange(typed);
  }

  return (
    <div className={cx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <input
        ref={input}
        value={text}
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={(event) => type(event.target.value)}
        onKeyDownCapture={keepKeysInComposition}
        className="control pl-8"
      />
    </div>
  );
}
