import { parseDate, today } from "@internationalized/date";
import { DAY_MS, EXPIRY_WARNING_MS } from "@usher/engine";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";

const SOON_DAYS = EXPIRY_WARNING_MS / DAY_MS;

/** A date such as `2028-06-30`, flagged when it is near or past. Seats still work on the day itself. */
export function ExpiryDate({ date }: { date: string }): ReactElement {
  const t = useMessages(messages);
  const daysLeft = parseDate(date).compare(today(useFormat().timeZone));
  return (
    <span className="inline-flex items-center gap-2 whitespace-nowrap">
      <time dateTime={date}>{useFormat("UTC").date(date)}</time>
      {daysLeft < 0 && <Badge tone="danger">{t.expired}</Badge>}
      {daysLeft >= 0 && daysLeft <= SOON_DAYS && <Badge tone="warning">{t.daysLeft(daysLeft)}</Badge>}
    </span>
  );
}
