import { catalogWording, describeReservation, describeRule, type Locale, type ServerNamer } from "@usher/engine";
import { memo, type ReactElement, type ReactNode, useCallback, useContext, useState } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages as listMessages } from "../../rules/messages.ts";
import { messages } from "../messages.ts";
import { type RuleDraft, toReservation, toRule } from "../model/rule-draft.ts";
import { SiteContext, useDraftPart } from "../state/editor-context.ts";

function describeDraft(draft: RuleDraft, locale: Locale, shorten?: ServerNamer): string {
  return draft.kind === "rule"
    ? describeRule(toRule(draft), locale, shorten)
    : describeReservation(toReservation(draft), locale);
}

/** What the sentence leaves out: that the draft is disabled, or in effect only for a time. */
const StatusLine = memo(function StatusLine(): ReactNode {
  const t = useMessages(listMessages);
  const { statuses } = catalogWording[useLocale()];
  const format = useFormat();
  const isEnabled = useDraftPart(({ values }) => values.enabled);
  const [from, to] = [
    useDraftPart(({ values }) => values.effectiveFrom),
    useDraftPart(({ values }) => values.effectiveTo),
  ].map((instant) => (!instant || Number.isNaN(Date.parse(instant)) ? undefined : format.dateTime(instant)));
  const notes = [!isEnabled && statuses.disabled, (from || to) && t.effective(from, to, format.timeZone)].filter(
    Boolean,
  );
  return notes.length > 0 && <p className="text-xs text-muted">{notes.join(" · ")}</p>;
});

export function Summary(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { shorten } = useContext(SiteContext);
  const draft = useDraftPart((whole) => whole);
  const [height, setHeight] = useState<number>();
  const followHeight = useCallback((text: HTMLElement | null): (() => void) | undefined => {
    if (text === null) return;
    const observer = new ResizeObserver(() => setHeight(text.offsetHeight));
    observer.observe(text);
    return () => observer.disconnect();
  }, []);
  return (
    <section
      aria-label={t.summary}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
      tabIndex={0}
      className="min-w-0 flex-1 basis-112 overflow-y-auto rounded-sm md:max-h-21"
    >
      {/* In a box of known size a key lays out the sentence alone, and the page only when it gains or loses a line. */}
      <div style={height === undefined ? undefined : { height, width: "100%", contain: "strict" }}>
        <div ref={followHeight}>
          <p className="text-base font-medium wrap-anywhere">{describeDraft(draft, locale, shorten)}</p>
          <StatusLine />
        </div>
      </div>
    </section>
  );
}
