import type { PackedSituation } from "../ledger/packed-situation.ts";
import type { Decision } from "../model/decision.ts";
import type { JobId, JobSpec } from "./job.ts";

/** The decision on one of a job's requests. */
export interface Verdict {
  index: number;
  decision: Decision;
  /** The `id` of the server that it was admitted to. */
  serverId: string | undefined;
  /** Where the context asked for it. */
  situation: PackedSituation | undefined;
}

/**
 * A new job's answer. Its verdicts are in order and end at the first refusal, which is the job's.
 * Applying it reads only each decision's `outcome`, `server`, `method`, `reservationId` and `throttle`.
 */
export interface Answered {
  type: "admitted" | "queued" | "refused";
  job: JobSpec;
  verdicts: Verdict[];
}

/** A waiting job got its seats. This is no request, and counts as none. */
export interface Called {
  type: "called";
  id: JobId;
  verdicts: Verdict[];
}

interface OfRequest {
  id: JobId;
  index: number;
}

/** Every change in the life of a job, as plain JSON. The same events in the same order always give the same state. */
export type JobEvent =
  | Answered
  | Called
  | (OfRequest & { type: "slotBooked"; slot: number })
  | (OfRequest & { type: "slotFreed" })
  | (OfRequest & { type: "started" })
  /** `cause` is the caller's word, or `serverDown` or `throttled` where the job gave its seats up. */
  | (OfRequest & { type: "released"; cause: string })
  /** The job gave up all its seats, and is back in its old place. */
  | { type: "requeued"; id: JobId; cause: "serverDown" | "throttled" }
  /** A waiting job has another priority or time limit. It keeps its time of arrival. */
  | { type: "amended"; id: JobId; priority: number; timeLimitMs?: number }
  /** The job left the queue without seats. */
  | { type: "left"; id: JobId; cause: string };
