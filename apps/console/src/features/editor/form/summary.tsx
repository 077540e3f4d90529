import { describeReservation, describeRule, type Locale, type ServerNamer } from "@usher/engine";
import { type ReactElement, useContext } from "react";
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
  // The engine cuts a long sentence short, so a key far down a large rule renders nothing here.
  const sentence = useDraft((draft) => sentenceOf(draft, locale, shorten));
  return (
    <section
      aria-label={t.summary}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
      tabIndex={0}
      className="max-h-20 min-w-0 flex-1 basis-112 overflow-y-auto rounded-sm"
    >
      <p className="text-base font-medium wrap-anywhere">{sentence}</p>
    </section>
  );
}
