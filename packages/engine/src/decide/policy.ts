import type { FactName } from "../catalog/facts.ts";
import { type ListValues, listValues } from "../match/list-matcher.ts";
import { type LocalClock, localClock } from "../match/local-clock.ts";
import { RuleIndex } from "../match/rule-index.ts";
import { PoolMap } from "../model/pool-map.ts";
import type { SeatRequest } from "../model/request.ts";
import { byId, byRunningOrder, type NamedList, type Reservation, type Rule } from "../model/rule.ts";
import { type CompiledRule, compileRule } from "./compile-rule.ts";
import { type CompiledReservation, compileReservation } from "./reservations.ts";

export interface PolicySource {
  rules: readonly Rule[];
  reservations?: readonly Reservation[];
  lists?: readonly NamedList[];
  timeZone: string;
}

/** Validated rules, reservations and lists, ready to decide with. */
export interface Policy {
  /** In running order, disabled ones included. */
  readonly rules: readonly Rule[];
  readonly lists: ListValues;
  readonly timeZone: string;
  readonly clock: LocalClock;
  /** The enabled rules, in running order. */
  readonly compiled: readonly CompiledRule[];
  /** Those of them that the request could match, at some time and with some counts. */
  rulesFor(request: SeatRequest): readonly CompiledRule[];
  readonly hasLimits: boolean;
  /** The facts of this month's spending that any enabled rule tests. */
  readonly spendingFacts: ReadonlySet<FactName>;
  readonly bindsDesktops: boolean;
  /** The enabled ones, by id. */
  readonly reservationsByPool: PoolMap<CompiledReservation[]>;
}

/** A few milliseconds' work: so many rules, reservations or keys to file a rule under. */
const STEP = { documents: 100, keys: 5_000 };

/** Without an `index` to fill, one is made for the first request. A replay has its own, and may never need it. */
function* compile(
  { rules, reservations = [], lists = [], timeZone }: PolicySource,
  index?: RuleIndex<CompiledRule>,
): Generator<void, Policy> {
  const values = listValues(lists);
  const ordered = rules.toSorted(byRunningOrder);
  const compiled: CompiledRule[] = [];
  let keys = 0;
  for (const source of ordered) {
    if (!source.enabled) continue;
    const rule = compileRule(source, values);
    compiled.push(rule);
    index?.add(rule);
    keys += rule.levels[0]?.length ?? 0;
    if (keys < STEP.keys && compiled.length % STEP.documents !== 0) continue;
    keys = 0;
    yield;
  }
  const reservationsByPool = new PoolMap<CompiledReservation[]>();
  for (const [place, reservation] of reservations
    .filter(({ enabled }) => enabled)
    .sort(byId)
    .entries()) {
    const ofPool = reservationsByPool.get(reservation) ?? [];
    ofPool.push(compileReservation(reservation, values));
    reservationsByPool.set(reservation, ofPool);
    if ((place + 1) % STEP.documents === 0) yield;
  }
  const clock = localClock(timeZone);
  return {
    rules: ordered,
    lists: values,
    timeZone,
    clock,
    compiled,
    rulesFor(request) {
      index ??= new RuleIndex(compiled);
      return index.possibleFor(request);
    },
    spendingFacts: new Set(compiled.flatMap((rule) => rule.spendingFacts)),
    bindsDesktops: [...compiled, ...[...reservationsByPool.values()].flat()].some((each) => each.bindsDesktops),
    hasLimits: compiled.some(({ limits }) => limits.length > 0),
    reservationsByPool,
  };
}

/** For a caller that must keep answering: it yields often, returns the policy, and leaves nothing for later. */
export function compilePolicyInSteps(source: PolicySource): Generator<void, Policy> {
  return compile(source, new RuleIndex());
}

export function compilePolicy(source: PolicySource): Policy {
  const steps = compile(source);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
