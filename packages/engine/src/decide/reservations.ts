import type { ListValues } from "../match/list-matcher.ts";
import { joinForms, type NormalForm, normalForm, relaxed } from "../match/normal-form.ts";
import { Predicate } from "../match/predicate.ts";
import type { RequestFacts } from "../match/request-facts.ts";
import { whyNotForDesktops } from "../model/desktops.ts";
import { BY_RESERVATION } from "../model/request.ts";
import type { Reservation } from "../model/rule.ts";
import { type EffectiveWindow, effectiveWindow, isWithin } from "../model/schedule.ts";

export interface CompiledReservation {
  source: Reservation;
  window: EffectiveWindow;
  /** Of `when` and `during` together. */
  form: NormalForm;
  when: Predicate;
  /** Whether `when` is not false on the facts that a request has of its own. */
  couldMatch: Predicate;
  during: Predicate | undefined;
  /** It is meant for desktops, and an options file can say it. */
  bindsDesktops: boolean;
}

export function compileReservation(source: Reservation, lists: ListValues): CompiledReservation {
  const when = normalForm(source.when, lists);
  const during = source.during && normalForm(source.during, lists);
  return {
    source,
    form: during ? joinForms("all", [when, during]) : when,
    window: effectiveWindow(source),
    when: new Predicate(when),
    bindsDesktops: source.desktops === true && whyNotForDesktops(source, lists) === undefined,
    couldMatch: new Predicate(relaxed(when)),
    during: during && new Predicate(during),
  };
}

export function isActive({ window, during }: CompiledReservation, facts: RequestFacts): boolean {
  return isWithin(window, facts.now) && (during === undefined || during.holds(facts));
}

export function unfilledSeats({ source }: CompiledReservation, { situation }: RequestFacts): number {
  return Math.max(0, source.seats - situation.held.count(BY_RESERVATION, source.id));
}

/** The reservation that an outside checkout counts in. It took its seats unasked, so a full or an idle one will do. */
export function reservationFilledBy(
  reservations: readonly CompiledReservation[],
  facts: RequestFacts,
): string | undefined {
  const matching = reservations.filter(({ when }) => when.holds(facts));
  const active = matching.filter((reservation) => isActive(reservation, facts));
  return (active.find((reservation) => unfilledSeats(reservation, facts) > 0) ?? active[0] ?? matching[0])?.source.id;
}

export interface Claim {
  chargeTo: string | undefined;
  /** Seats that this request must leave for others; 0 where it fits in its own reservation. */
  heldForOthers: number;
  fits: boolean;
  firstHolder: string | undefined;
}

export function claimOn(reservations: readonly CompiledReservation[], facts: RequestFacts): Claim {
  const claim: Claim = { chargeTo: undefined, heldForOthers: 0, fits: false, firstHolder: undefined };
  for (const reservation of reservations) {
    const unfilled = isActive(reservation, facts) ? unfilledSeats(reservation, facts) : 0;
    if (unfilled === 0) continue;
    if (!reservation.when.holds(facts)) {
      claim.heldForOthers += unfilled;
      claim.firstHolder ??= reservation.source.id;
    } else if (claim.chargeTo === undefined) {
      claim.chargeTo = reservation.source.id;
      if (facts.request.seats <= unfilled) return { ...claim, heldForOthers: 0, fits: true };
    }
  }
  return claim;
}
