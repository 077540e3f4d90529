import { describeReservation, describeRule, type Reservation } from "@usher/engine";
import type { Draft } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { messages } from "./messages.ts";

export function DraftSentence({ draft: { rule, reservation } }: { draft: Draft }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { id, enabled } = rule ?? (reservation as Reservation);
  return (
    <div className="min-w-0 py-1 wrap-anywhere">
      <p className="font-medium">{enabled ? t.comparedWith(id) : t.comparedWithout(id)}</p>
      <p className="line-clamp-2 text-xs text-muted">
        {rule ? describeRule(rule, locale) : describeReservation(reservation as Reservation, locale)}
      </p>
    </div>
  );
}
