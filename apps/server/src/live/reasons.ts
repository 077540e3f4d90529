import { describeCause, type Locale, type Obstacle, poolLabel } from "@usher/engine";
import { z } from "zod";
import { messages } from "./messages.ts";

export const reasonSchema = z.object({
  code: z
    .string()
    .describe("A cause of NoCapacity, PolicyDenied, UnknownPool, AddressUnknown, throttle, next or scheduler"),
  message: z.string(),
  ruleId: z.string().optional(),
  reservationId: z.string().optional(),
  jobId: z.string().optional().describe("The `id` of the overdue job for which seats are set aside"),
});

/** Why a job waits, as its owner is told. */
export type Reason = z.output<typeof reasonSchema>;

/** What keeps a job waiting: the engine's refusal, or something that only a scheduler's job meets. */
export type Blocker =
  | Obstacle
  | { code: "AddressUnknown"; ruleId: string; host: string }
  | { code: "throttle"; ruleId: string }
  | { code: "next" | "scheduler" };

export function describeBlocker(blocker: Blocker, locale: Locale): Reason {
  const text = messages[locale];
  if ("code" in blocker) {
    const { code } = blocker;
    if (!("ruleId" in blocker)) return { code, message: text.waitsFor[blocker.code] };
    const { ruleId } = blocker;
    return {
      code,
      ruleId,
      message: "host" in blocker ? text.addressUnknown(blocker.host, ruleId) : text.paced(ruleId),
    };
  }
  const { request, refusal } = blocker;
  const pool = poolLabel(request);
  if (refusal.outcome === "UnknownPool") return { code: refusal.outcome, message: text.unknownPool(pool, undefined) };
  if (refusal.outcome === "PolicyDenied") {
    return {
      code: refusal.outcome,
      message: text.denied(pool, refusal.ruleId, refusal.reason),
      ruleId: refusal.ruleId,
    };
  }
  const { cause, decidedBy, forJob } = refusal;
  return {
    code: cause,
    message: text.noCapacity(pool, request.seats, describeCause(refusal, locale)),
    [cause === "reserved" ? "reservationId" : "ruleId"]: decidedBy,
    jobId: forJob?.toString(),
  };
}
