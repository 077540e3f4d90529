import { stricter } from "../decide/compile-rule.ts";
import type { PoolLedger } from "../ledger/pool-ledger.ts";
import type { Admitted, Decision, DrawnSeats } from "../model/decision.ts";

/** What a pool that is drawn on says of the seats asked of it. */
export interface DrawnPart {
  ledger: PoolLedger;
  seats: number;
  decision: Decision;
}

function addAdmissions(own: PoolLedger, admitted: Admitted, parts: readonly DrawnPart[]): void {
  const drawn: DrawnSeats[] = [];
  let fits = own.stock[admitted.serverIndex]?.total === undefined || admitted.fitsReservation;
  for (const { ledger, seats, decision } of parts) {
    const { throttle, fitsReservation = false, reservationId } = decision as Admitted;
    admitted.throttle = stricter(admitted.throttle, throttle);
    fits &&= fitsReservation;
    drawn.push({ feature: ledger.feature, seats, serverIndex: ledger.serverIndexOf(admitted.server), reservationId });
  }
  admitted.fitsReservation = fits;
  admitted.drawn = drawn;
}

/** The answer to a request that draws on other pools. It writes on the decisions, since copies cost as much as deciding. */
export function joinDecisions(own: PoolLedger, decision: Decision, parts: readonly DrawnPart[]): Decision {
  if (decision.outcome === "PolicyDenied") return decision;
  const matchedRuleIds = new Set(decision.matchedRuleIds);
  for (const part of parts) for (const id of part.decision.matchedRuleIds) matchedRuleIds.add(id);

  const denied = parts.find((part) => part.decision.outcome === "PolicyDenied");
  const isRuledOut = decision.outcome === "NoCapacity" && decision.cause !== "full";
  const refused = denied ?? (isRuledOut ? undefined : parts.find((part) => part.decision.outcome !== "Admitted"));
  const answer = refused?.decision ?? decision;
  answer.matchedRuleIds = [...matchedRuleIds];
  if (refused !== undefined) answer.drawnOn = refused.ledger.feature;
  else if (answer.outcome === "Admitted") addAdmissions(own, answer, parts);
  return answer;
}
