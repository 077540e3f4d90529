import type { Decision, NoCapacityCause, SeatRequest } from "@usher/engine";
import type { Holding, Use } from "./state/admission.ts";
import type { LiveEvent } from "./state/events.ts";

export type { Holding, Use };

interface Decided {
  type: "decided";
  request: SeatRequest;
  outcome: Decision["outcome"];
  matchedRuleIds: readonly string[];
  /** A rule, or for the cause `reserved` a reservation. */
  decidedBy?: string;
  cause?: NoCapacityCause;
  throttleRuleId?: string;
  reservationId?: string;
  /** It joined the queue, so this is no refusal. */
  queued?: true;
}

/** What happened to a job, complete in itself, for those who follow the journal. Moves of the queue are no decisions. */
export type Activity = { at: number; revision: number } & (
  | Decided
  | { type: "started"; holding: Holding /** From first asking to admission. */; waitedMs: number }
  | ({ type: "released" } & Use)
  | { type: "gaveUp"; request: SeatRequest }
);

export function activitiesIn(event: LiveEvent, { at, revision }: Pick<Activity, "at" | "revision">): Activity[] {
  if (event.type === "started" && event.holding) {
    return [{ type: "started", at, revision, holding: event.holding, waitedMs: 0 }];
  }
  if (event.type === "released" && event.use) return [{ type: "released", at, revision, ...event.use }];
  if (event.type !== "decided") return [];
  const { request, decision } = event;
  const { outcome, matchedRuleIds, decidedBy } = decision;
  const decided: Activity = { type: "decided", at, revision, request, outcome, matchedRuleIds, decidedBy };
  if (decision.outcome === "NoCapacity") return [{ ...decided, cause: decision.cause }];
  if (decision.outcome !== "Admitted") return [decided];
  return [{ ...decided, throttleRuleId: decision.throttle?.ruleId, reservationId: decision.reservationId }];
}
