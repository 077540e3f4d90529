import { type Decision, type NoCapacityCause, refusalIn, type SeatRequest, type Verdict } from "@usher/engine";
import { type Holding, isAnswer, type LiveAnswer, type LiveEvent, type Use } from "./state/events.ts";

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

type Happening =
  | Decided
  | { type: "started"; holding: Holding /** From first asking to admission. */; waitedMs: number }
  | ({ type: "released" } & Use)
  | { type: "gaveUp"; request: SeatRequest };

/** What happened to a job, complete in itself, for those who follow the journal. Moves of the queue are no decisions. */
export type Activity = Happening & { at: number; revision: number };

function decided({ type, job }: LiveAnswer, { index, decision }: Verdict): Decided {
  const { outcome, matchedRuleIds, decidedBy } = decision;
  const common = {
    type: "decided",
    request: job.requests[index] as SeatRequest,
    outcome,
    matchedRuleIds,
    decidedBy,
  } as const;
  if (decision.outcome === "NoCapacity")
    return { ...common, cause: decision.cause, queued: type === "queued" || undefined };
  if (decision.outcome !== "Admitted") return common;
  return { ...common, throttleRuleId: decision.throttle?.ruleId, reservationId: decision.reservationId };
}

function happenings(event: LiveEvent): Happening[] {
  if (isAnswer(event)) {
    // Of a job that was not admitted, only the refusal is an answer.
    const verdicts = refusalIn(event.verdicts) ? event.verdicts.slice(-1) : event.verdicts;
    return verdicts.map((verdict) => decided(event, verdict));
  }
  switch (event.type) {
    case "started":
      return event.holding ? [{ type: "started", holding: event.holding, waitedMs: event.waitedMs }] : [];
    case "released":
      return event.use ? [{ type: "released", ...event.use }] : [];
    case "requeued":
      return event.uses.map((use) => ({ type: "released", ...use }));
    case "left":
      return event.requests.map((request) => ({ type: "gaveUp", request }));
    default:
      return [];
  }
}

export function activitiesIn(event: LiveEvent, { at, revision }: Pick<Activity, "at" | "revision">): Activity[] {
  return happenings(event).map((happening) => Object.assign(happening, { at, revision }));
}
