import { LIMIT_DEFAULTS, THROTTLE_DEFAULTS } from "../catalog/actions.ts";
import { isBuiltIn } from "../catalog/built-ins.ts";
import { catalogWording } from "../catalog/wording.ts";
import type { Locale } from "../locale.ts";
import { poolLabel } from "../model/pool.ts";
import type { Action, CascadeStep } from "../model/rule.ts";
import { CANDIDATE, targetsOf } from "../model/target.ts";
import { testsServer } from "../model/tests-server.ts";
import { type DraftCondition, describeCondition, describeNumber, phrases } from "./describe-condition.ts";
import { type CascadePhrase, MISSING } from "./phrases.ts";
import { type ServerNamer, serverNamer } from "./server-names.ts";

/** A rule that may be half written: an empty target, an undefined value or a NaN reads as "…". */
export interface DraftRule {
  id?: string;
  when: DraftCondition;
  then: readonly Action[];
}

export interface DraftReservation {
  vendor: string;
  feature: string;
  seats?: number;
  when: DraftCondition;
  during?: DraftCondition;
}

function namerFor(actions: readonly Action[]): ServerNamer {
  return serverNamer(actions.flatMap(targetsOf).map(({ target }) => target));
}

export function describeAction(
  action: Action,
  locale: Locale = "en",
  shorten: ServerNamer = namerFor([action]),
  candidate: string = catalogWording[locale].candidate,
): string {
  const say = phrases[locale];
  const name = (target: string): string => (target === CANDIDATE ? candidate : target ? shorten(target) : MISSING);

  function cascadePhrase(step: CascadeStep): CascadePhrase {
    if (typeof step === "string") return { server: name(step) };
    const limit =
      "maxSeats" in step ? say.seats(describeNumber(step.maxSeats)) : `${describeNumber(step.maxUsagePct)}%`;
    return { server: name(step.target), limit };
  }

  switch (action.kind) {
    case "Cascade":
      return say.cascade((action.params.servers.length > 0 ? action.params.servers : [""]).map(cascadePhrase));
    case "RoundRobin":
      return say.roundRobin;
    case "WeightedRoundRobin":
      return say.weighted(
        action.params.servers.map(({ target, weight }) => ({ server: name(target), weight: describeNumber(weight) })),
      );
    case "Prefer":
      return say.prefer(name(action.params.target));
    case "SendTo":
      return say.sendTo(name(action.params.target));
    case "KeepOff":
      return say.keepOff(name(action.params.target));
    case "Deny":
      return say.deny(action.params.reason);
    case "Wait":
      return say.wait(action.params.reason);
    case "Limit": {
      const { seats, pct, per = LIMIT_DEFAULTS.per, borrow = LIMIT_DEFAULTS.borrow } = action.params;
      const amount = pct === undefined ? say.seats(describeNumber(seats)) : say.shareOfPool(describeNumber(pct));
      return say.limit(amount, per, borrow);
    }
    case "Throttle": {
      const { maxPerSecond = THROTTLE_DEFAULTS.maxPerSecond, maxHoldSeconds = THROTTLE_DEFAULTS.maxHoldSeconds } =
        action.params;
      return say.throttle(describeNumber(maxPerSecond), describeNumber(maxHoldSeconds));
    }
  }
}

/** Pass a `serverNamer` of the inventory where it is at hand, so that two servers on one host are told apart. */
export function describeRule(
  rule: DraftRule,
  locale: Locale = "en",
  shorten: ServerNamer = namerFor(rule.then),
): string {
  if (rule.id !== undefined && isBuiltIn(rule.id)) return catalogWording[locale].builtIns[rule.id] as string;
  // With no condition on a server, every server's pass matches.
  const candidate = catalogWording[locale][testsServer(rule.when) ? "candidate" : "everyServer"];
  const actions = rule.then.map((action) => describeAction(action, locale, shorten, candidate));
  return phrases[locale].rule(describeCondition(rule.when, locale), actions);
}

export function describeReservation(
  { vendor, feature, seats, when, during }: DraftReservation,
  locale: Locale = "en",
): string {
  const say = phrases[locale];
  const pool = vendor || feature ? poolLabel({ vendor: vendor || MISSING, feature: feature || MISSING }) : MISSING;
  return say.reservation(
    say.seats(describeNumber(seats)),
    pool,
    describeCondition(when, locale),
    during && describeCondition(during, locale),
  );
}
