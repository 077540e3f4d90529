import { Link } from "@tanstack/react-router";
import {
  catalogWording,
  describeReservation,
  describeRule,
  escapeControls,
  type Reservation,
  type Rule,
  statusAt,
} from "@usher/engine";
import type { ReactElement, ReactNode } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { messages } from "./messages.ts";

/** A rule or reservation as an item of a list on another page. `children` stand beside its name. */
export function ItemSentence({ item, children }: { item: Rule | Reservation; children?: ReactNode }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const isRule = "then" in item;
  const status = statusAt(item, Date.now());
  return (
    <li className="px-4 py-2">
      <div className="flex flex-wrap items-center gap-x-2">
        <Link
          to={isRule ? "/rules/edit/$id" : "/reservations/edit/$id"}
          params={{ id: item.id }}
          className="link font-medium wrap-anywhere"
        >
          {item.id}
        </Link>
        <span className="text-xs text-muted">{isRule ? `${t.priority} ${item.priority}` : t.actions.Reservation}</span>
        {status !== "enabled" && <Badge>{catalogWording[locale].statuses[status]}</Badge>}
        {children}
      </div>
      <p className="line-clamp-4 wrap-anywhere">
        {escapeControls(isRule ? describeRule(item, locale) : describeReservation(item, locale))}
      </p>
    </li>
  );
}
