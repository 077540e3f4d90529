import type { Outcome } from "@usher/engine";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import type { Tone } from "../../../ui/tone.ts";
import { messages } from "./messages.ts";

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  Admitted: "success",
  PolicyDenied: "danger",
  NoCapacity: "warning",
  ThrottleDeferred: "warning",
  UnknownPool: "neutral",
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactElement {
  return <Badge tone={OUTCOME_TONES[outcome]}>{useMessages(messages).outcomes[outcome]}</Badge>;
}
