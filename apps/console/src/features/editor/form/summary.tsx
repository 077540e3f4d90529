import { describeReservation, describeRule, type Locale, type ServerNamer } from "@usher/engine";
import { type ReactElement, useCallback, useContext, useState } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { type Draft, reservationOf, ruleOf } from "../draft/draft.ts";
import { messages } from "../messages.ts";
import { InventoryContext, useDraft } from "../state/editor-context.ts";

export function sentenceOf(draft: Draft, locale: Locale, shorten?: ServerNamer): string {
  return draft.kind === "rule"
    ? describeRule(ruleOf(draft), locale, shorten)
    : describeReservation(reservationOf(draft), locale);
}

export function Summary(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { shorten } = useContext(InventoryContext);
  const draft = useDraft((whole) => whole);
  const [height, setHeight] = useState<number>();
  const followHeight = useCallback((sentence: HTMLElement): (() => void) => {
    const observer = new ResizeObserver(() => setHeight(sentence.offsetHeight));
    observer.observe(sentence);
    return () => observer.disconnect();
  }, []);
  return (
    <section
      aria-label={t.summary}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
      tabIndex={0}
      className="max-h-20 min-w-0 flex-1 basis-112 overflow-y-auto rounded-sm"
    >
      {/* In a box of known size a key lays out the sentence alone, and the page only when it gains or loses a line. */}
      <div style={height === undefined ? undefined : { height, width: "100%", contain: "strict" }}>
        <p ref={followHeight} className="text-base font-medium wrap-anywhere">
          {sentenceOf(draft, locale, shorten)}
        </p>
      </div>
    </section>
  );
}
