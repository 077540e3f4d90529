import { RequestFacts } from "../match/request-facts.ts";
import type { Refusal } from "../model/decision.ts";
import { hasOptionsFile } from "../model/desktops.ts";
import { freeSeats, type ServerState } from "../model/pool.ts";
import { NOBODY, type SeatRequest, type Situation } from "../model/request.ts";
import { isExceeded, limitCount } from "./limits.ts";
import type { Policy } from "./policy.ts";
import { claimOn } from "./reservations.ts";

const NO_IDS: readonly string[] = [];

/** Why a licence server whose options file has the rules that are meant for it would refuse a checkout, if it would. */
export function refusalAtServer(
  policy: Policy,
  request: SeatRequest,
  situation: Situation,
  now: number,
): Refusal | undefined {
  if (request.user === NOBODY || !situation.servers.every(hasOptionsFile)) return undefined;
  // They test nothing that can change, so each that could match does.
  const rules = policy.rulesFor(request).filter(({ bindsDesktops }) => bindsDesktops);
  const denial = rules.find(({ deny }) => deny !== undefined);
  if (denial !== undefined)
    return { outcome: "PolicyDenied", ruleId: denial.id, decidedBy: denial.id, matchedRuleIds: NO_IDS };
  // Each server counts for itself, so a limit or a reservation cannot span several.
  if (situation.servers.length !== 1) return undefined;

  const facts = new RequestFacts(request, situation, now, policy.clock);
  const outcome = "NoCapacity";
  const cap = rules.find(({ limits }) =>
    limits.some((limit) => isExceeded(limit, limitCount(limit, facts), request.seats)),
  );
  if (cap !== undefined) return { outcome, cause: "limit", ruleId: cap.id, decidedBy: cap.id, matchedRuleIds: NO_IDS };

  const reservations = policy.reservationsByPool.get(request)?.filter(({ bindsDesktops }) => bindsDesktops) ?? [];
  const { heldForOthers, firstHolder } = claimOn(reservations, facts);
  const left = freeSeats(situation.servers[0] as ServerState) - request.seats;
  if (left < 0 || left >= heldForOthers) return undefined;
  return { outcome, cause: "reserved", decidedBy: firstHolder, matchedRuleIds: NO_IDS };
}
