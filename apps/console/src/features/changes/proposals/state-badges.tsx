import type { Proposal } from "@usher/server/contract";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { hasEnded } from "../../../api/proposals.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import type { Tone } from "../../../ui/tone.ts";
import { messages } from "./messages.ts";

const TONES: Record<Proposal["state"], Tone> = {
  open: "accent",
  approved: "success",
  scheduled: "accent",
  applied: "success",
  closed: "neutral",
};

export function StateBadges({ proposal }: { proposal: Proposal }): ReactElement {
  const t = useMessages(messages);
  const isActive = !hasEnded(proposal);
  return (
    <span className="inline-flex flex-wrap gap-1">
      <Badge tone={TONES[proposal.state]}>{t.states[proposal.state]}</Badge>
      {isActive && proposal.failure && (
        <Badge tone="danger" icon={CircleAlert}>
          {t.scheduleFailed}
        </Badge>
      )}
      {proposal.scheduled?.obstacle && (
        <Badge tone="warning" icon={TriangleAlert}>
          {t.scheduleBlocked}
        </Badge>
      )}
      {isActive && proposal.conflicted && (
        <Badge tone="warning" icon={TriangleAlert}>
          {t.conflict}
        </Badge>
      )}
    </span>
  );
}
