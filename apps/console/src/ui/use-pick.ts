import { useEffect, useState } from "react";
import type { Key } from "react-aria-components";

interface PickProps {
  value: Key | null;
  onChange: (key: Key | null) => void;
}

/** For a combo box that keeps text, not a selection. A pick is its value for one render, which closes the list. */
export function usePick(onPick: (value: string) => void): PickProps {
  const [picked, setPicked] = useState<Key | null>(null);
  useEffect(() => {
    if (picked !== null) setPicked(null);
  }, [picked]);
  return {
    value: picked,
    onChange(key) {
      if (key === null) return;
      setPicked(key);
      onPick(String(key));
    },
  };
}
