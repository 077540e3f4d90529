import type { Decision, JobSpec, SeatRequest, Verdict } from "@usher/engine";
import type { LiveAnswer } from "../state/events.ts";
import { type Codec, listOf, tupleOf } from "./tuples.ts";

// In each, the usual fields come first: those missing at the end take no room.

const REQUEST = tupleOf<SeatRequest>({
  vendor: true,
  feature: true,
  user: true,
  clientHost: true,
  seats: true,
  groups: true,
  queue: true,
  project: true,
  clientAddress: true,
});

const DECISION = tupleOf<Decision>({
  outcome: true,
  matchedRuleIds: true,
  decidedBy: true,
  server: true,
  serverIndex: true,
  method: true,
  throttle: true,
  ruleId: true,
  cause: true,
  reason: true,
  limit: true,
  reservationId: true,
  fitsReservation: true,
  drawn: true,
  drawnOn: true,
  isBudget: true,
  forJob: true,
});

const SITUATION = tupleOf<NonNullable<Verdict["situation"]>>({
  counts: true,
  userSeatsHeld: true,
  recentRequests: true,
  lastRoundRobin: true,
  underLimits: true,
  charged: true,
  minutesWaited: true,
  limits: true,
  spent: true,
  drawn: true,
});

/** Answers are most of the journal, so they are stored without their fields' names. */
export const ANSWER: Codec<LiveAnswer> = tupleOf<LiveAnswer>({
  type: true,
  job: tupleOf<JobSpec>({
    id: true,
    requests: listOf(REQUEST),
    waits: true,
    priority: true,
    askedAt: true,
    timeLimitMs: true,
  }),
  verdicts: listOf(tupleOf<Verdict>({ index: true, decision: DECISION, situation: SITUATION, serverId: true })),
  prices: true,
  schedulerJob: true,
  key: true,
  admissionIds: true,
});
