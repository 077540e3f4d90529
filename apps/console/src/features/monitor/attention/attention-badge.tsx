import { useQuery } from "@tanstack/react-query";
import { Bell } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { attentionQuery } from "./attention-api.ts";
import { badgeMessages } from "./badge-messages.ts";
import { toneOf } from "./tones.ts";

const MOST_COUNTED = 99;

/** For the header. It has the colour of the most urgent item. */
export function AttentionBadge(): ReactElement {
  const { title } = useMessages(badgeMessages);
  const { total = 0, items: [first] = [] } = useQuery(attentionQuery).data ?? {};
  const label = first ? `${title}: ${total}` : title;
  return (
    <ButtonLink to="/attention" variant="ghost" icon={Bell} className="gap-1 px-2" aria-label={label} title={label}>
      {first && <Badge tone={toneOf(first.code)}>{total > MOST_COUNTED ? `${MOST_COUNTED}+` : total}</Badge>}
    </ButtonLink>
  );
}
