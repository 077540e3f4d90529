import { describeCause, type Locale, nearMiss, type Pool, poolLabel } from "@usher/engine";
import { z } from "zod";
import { problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
import type { AdmitResult, Refused, Waiting } from "./operations/admit.ts";
import type { DispatchResult } from "./operations/dispatch.ts";
import { describeBlocker, reasonSchema } from "./reasons.ts";

export const REFUSALS = { 403: "PolicyDenied", 404: "UnknownPool", 409: "NoCapacity" };

function refusalAnswer({ refusal, request, index }: Refused, pools: readonly Pool[], locale: Locale): Response {
  const text = messages[locale];
  const { vendor, feature, seats } = request;
  const label = poolLabel(request);
  switch (refusal.outcome) {
    case "PolicyDenied": {
      const { outcome, ruleId, reason } = refusal;
      return problem(403, outcome, text.denied(label, ruleId, reason), {
        outcome,
        ruleId,
        reason,
        vendor,
        feature,
        index,
      });
    }
    case "NoCapacity": {
      const { outcome, cause, decidedBy, ruleId, reason } = refusal;
      const detail = text.noCapacity(label, seats, describeCause(refusal, locale));
      return problem(409, outcome, detail, { outcome, cause, decidedBy, ruleId, reason, vendor, feature, index });
    }
    case "UnknownPool": {
      const { outcome } = refusal;
      const detail = text.unknownPool(label, nearMiss(label, pools.map(poolLabel)));
      return problem(404, outcome, detail, { outcome, vendor, feature, index });
    }
  }
}

export const waitingSchema = z.object({
  id: z.string().describe("The id that its first admission will have"),
  state: z.literal("waiting"),
  position: z.int().describe("From 1, among the jobs that wait for the same pool"),
  reason: reasonSchema,
});

function waitingAnswer({ id, position, obstacle }: Waiting, locale: Locale): Response {
  const reason = describeBlocker(obstacle ?? { code: "next" }, locale);
  const body: z.output<typeof waitingSchema> = { id, state: "waiting", position, reason };
  return new Response(JSON.stringify(body), { status: 202, headers: { "Content-Type": "application/json" } });
}

export function notAdmitted(
  result: Exclude<AdmitResult, { outcome: "Admitted" }>,
  pools: readonly Pool[],
  locale: Locale,
): Response {
  if (result.outcome === "Refused") return refusalAnswer(result, pools, locale);
  if (result.outcome === "Waiting") return waitingAnswer(result, locale);
  if (result.outcome === "Gone") return problem(404, "NotFound", messages[locale].leftQueue);
  if (result.outcome === "Superseded") return problem(409, "Superseded", messages[locale].superseded);
  const message = messages[locale].keyReused;
  return problem(422, "IdempotencyKeyReused", message, { errors: [{ path: "Idempotency-Key", message }] });
}

/** Without a result, the hold was cut short: whoever is still there to read this has met a shutdown. */
export function notStarted(
  result: Exclude<DispatchResult, { outcome: "Started" }> | undefined,
  locale: Locale,
): Response {
  const text = messages[locale];
  if (result === undefined) return problem(503, "ThrottleDeferred", text.stopping, undefined, { "Retry-After": "1" });
  if (result.outcome === "NotFound") return problem(404, "NotFound", text.noAdmission);
  if (result.outcome === "StillWaiting") return problem(409, "NoCapacity", text.stillWaiting, { state: "waiting" });
  if (result.outcome === "NoCapacity") {
    const { server, vendor, feature } = result.admission;
    const [detail, state] = result.isRequeued ? [text.requeued(server), "waiting"] : [text.serverDown(server)];
    return problem(409, "NoCapacity", detail, { cause: "unhealthy", vendor, feature, state });
  }
  const { ruleId, retryAfterSeconds } = result;
  const headers = { "Retry-After": String(retryAfterSeconds) };
  return problem(503, "ThrottleDeferred", text.deferred(ruleId, retryAfterSeconds), { ruleId }, headers);
}
