import type { RuleTrace } from "@usher/engine";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { messages } from "./messages.ts";

interface TracedItemProps {
  id: string;
  status: RuleTrace["status"];
  isDraft: boolean;
  isWorthOpening: boolean;
  conditionCount: number;
  children: ReactNode;
}

/** More would push every other rule out of sight. */
const MOST_CONDITIONS_OPENED = 60;

const TONES = {
  matched: "success",
  unknown: "warning",
  notMatched: "neutral",
  notReached: "neutral",
  inactive: "neutral",
} as const;

/** A rule or a reservation in an explanation, which opens to show its conditions. */
export function TracedItem({
  id,
  status,
  isDraft,
  isWorthOpening,
  conditionCount,
  children,
}: TracedItemProps): ReactElement {
  const t = useMessages(messages);
  const title = (
    <>
      <span className="truncate">{id}</span>
      {isDraft && <Badge tone="accent">{t.draft}</Badge>}
      <Badge tone={TONES[status]} className="ml-auto">
        {t.statuses[status]}
      </Badge>
    </>
  );
  return (
    <li>
      <Disclosure title={title} defaultExpanded={isWorthOpening && conditionCount <= MOST_CONDITIONS_OPENED}>
        <div className="flex flex-col gap-1.5 pl-5 text-xs">{children}</div>
      </Disclosure>
    </li>
  );
}
