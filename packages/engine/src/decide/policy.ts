import { type ListValues, listValues } from "../match/list-matcher.ts";
import { type LocalClock, localClock } from "../match/local-clock.ts";
import { RuleIndex } from "../match/rule-index.ts";
import { PoolMap } from "../model/pool-map.ts";
import { byId, byRunningOrder, type NamedList, type Reservation, type Rule } from "../model/rule.ts";
import { type CompiledRule, compileRule } from "./compile-rule.ts";
import { Limits } from "./limits.ts";
import { endsEveryPass } from "./passes.ts";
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
  readonly index: RuleIndex<CompiledRule>;
  readonly limits: Limits;
  /** The enabled ones, by id. */
  readonly reservationsByPool: PoolMap<CompiledReservation[]>;
}

export function compilePolicy({ rules, reservations = [], lists = [], timeZone }: PolicySource): Policy {
  const values = listValues(lists);
  const ordered = rules.toSorted(byRunningOrder);
  const compiled = ordered.filter(({ enabled }) => enabled).map((rule) => compileRule(rule, values));
  const reservationsByPool = new PoolMap<CompiledReservation[]>();
  for (const reservation of reservations.filter(({ enabled }) => enabled).sort(byId)) {
    const ofPool = reservationsByPool.get(reservation) ?? [];
    ofPool.push(compileReservation(reservation, values));
    reservationsByPool.set(reservation, ofPool);
  }
  return {
    rules: ordered,
    lists: values,
    timeZone,
    clock: localClock(timeZone),
    compiled,
    index: new RuleIndex(compiled, endsEveryPass),
    limits: new Limits(compiled),
    reservationsByPool,
  };
}
