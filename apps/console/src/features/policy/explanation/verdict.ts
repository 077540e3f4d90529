import { type Admitted, describeCause, type LimitTrace, type Locale, poolLabel, type Trace } from "@usher/engine";
import { messages } from "./messages.ts";

interface Verdict {
  headline: string;
  reasons: string[];
}

function reasonsForChoice(
  { method, decidedBy, reservationId, throttle }: Admitted,
  trace: Trace,
  locale: Locale,
): (string | false | undefined)[] {
  const t = messages[locale];
  const distributedBy = trace.distribution?.ruleId;
  return [
    decidedBy !== undefined && decidedBy !== distributedBy && t.narrowedBy(decidedBy),
    t.methods[method](distributedBy ?? ""),
    reservationId && t.chargedTo(reservationId),
    throttle && t.throttled(throttle.ruleId, throttle.maxPerSecond, throttle.maxHoldSeconds),
  ];
}

/** The outcome of a trace in a sentence, and the reasons for it. */
export function describeVerdict(trace: Trace, locale: Locale): Verdict {
  const t = messages[locale];
  const { decision } = trace;
  const verdict = (headline: string, ...reasons: (string | false | undefined)[]): Verdict => ({
    headline,
    reasons: [...reasons, trace.sendsCancelled && t.sendsCancelled].filter((reason): reason is string =>
      Boolean(reason),
    ),
  });
  switch (decision.outcome) {
    case "Admitted":
      return verdict(t.admittedOn(decision.server), ...reasonsForChoice(decision, trace, locale));
    case "PolicyDenied":
      return verdict(t.deniedBy(decision.ruleId), decision.reason, decision.drawnOn && t.deniedIn(decision.drawnOn));
    case "NoCapacity":
      return verdict(
        decision.cause === "tooLarge" ? t.neverFits : t.noCapacity,
        t.sentence(describeCause(decision, locale)),
      );
    case "UnknownPool": {
      const { vendor, feature } = trace.request;
      return verdict(t.unknownPool(poolLabel({ vendor, feature: decision.drawnOn ?? feature })), t.checkSpelling);
    }
  }
}

/** How a request stands against one `Limit`. */
export function describeLimit(limit: LimitTrace, locale: Locale): string {
  const t = messages[locale];
  const { per, name, held, allowed, exceeded, borrow, isUnbounded } = limit;
  if (isUnbounded) return t.unbounded;
  const standing = exceeded ? (borrow ? "borrowing" : "over") : "within";
  return `${t.limitCount(t.holders[per](name || t.blank), held, allowed)} ${t.standings[standing]}`;
}
