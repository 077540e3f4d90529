import type { AttentionCode } from "@usher/server/contract";
import type { Tone } from "../../../ui/tone.ts";

const TONES: Partial<Record<AttentionCode, Tone>> = {
  ServerDown: "danger",
  FeatureMissing: "danger",
  AgentSilent: "danger",
  ScheduleFailed: "danger",
  CheckFailing: "danger",
  AwaitingReview: "accent",
};

export function toneOf(code: AttentionCode): Tone {
  return TONES[code] ?? "warning";
}
