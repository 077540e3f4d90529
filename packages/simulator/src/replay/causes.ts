import type { Refusal } from "@usher/engine";
import type { RefusalCause } from "../result-table.ts";

export function refusalCause(refusal: Refusal): RefusalCause {
  const cause = refusal.outcome === "NoCapacity" ? refusal.cause : undefined;
  return { outcome: refusal.outcome, cause, by: refusal.decidedBy };
}

/** A job that is in the queue keeps its place whatever stops it, so a `Deny` only makes it wait. */
export function waitingCause(refusal: Refusal): RefusalCause {
  if (refusal.outcome === "NoCapacity") return refusalCause(refusal);
  return {
    outcome: "NoCapacity",
    cause: refusal.outcome === "PolicyDenied" ? "wait" : "tooLarge",
    by: refusal.decidedBy,
  };
}

export function causeKey({ outcome, cause, by }: RefusalCause): string {
  return by === undefined ? (cause ?? outcome) : `${cause ?? outcome} ${by}`;
}
