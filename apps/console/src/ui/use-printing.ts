import { useEffect, useState } from "react";
import { flushSync } from "react-dom";

/** True while the page is laid out for paper, which is white whatever the theme. */
export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const { dataset } = document.documentElement;
    const listening = new AbortController();
    let theme = dataset.theme;
    function begin(): void {
      theme = dataset.theme;
      dataset.theme = "light";
      flushSync(() => setPrinting(true));
    }
    function end(): void {
      dataset.theme = theme;
      setPrinting(false);
    }
    addEventListener("beforeprint", begin, listening);
    addEventListener("afterprint", end, listening);
    return () => listening.abort();
  }, []);
  return isPrinting;
}
