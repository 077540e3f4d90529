import { type LocalClock, localClock } from "../match/local-clock.ts";
import { RuleIndex } from "../match/rule-index.ts";
import { PoolMap } from "../model/pool-map.ts";
import { byId, byRunningOrder, type Reservation, type Rule } from "../model/rule.ts";
import { type CompiledRule, compileRule } from "./compile-rule.ts";
import { endsEveryPass } from "./passes.ts";
import { type CompiledReservation, compileReservation } from "./reservations.ts";

export interface PolicySource {
  rules: readonly Rule[];
  reservations?: readonly Reservation[];
  timeZone: string;
}

/** Validated rules and reservations, ready to decide with. */
export interface Policy {
  /** In running order, disabled ones included. */
  readonly rules: readonly Rule[];
  readonly timeZone: string;
  readonly clock: LocalClock;
  readonly index: RuleIndex<CompiledRule>;
  /** The enabled ones, by id. */
  readonly reservationsByPool: PoolMap<CompiledReservation[]>;
}

export function compilePolicy({ rules, reservations = [], timeZone }: PolicySource): Policy {
  const ordered = rules.toSorted(byRunningOrder);
  const reservationsByPool = new PoolMap<CompiledReservation[]>();
  for (const reservation of reservations.filter(({ enabled }) => enabled).sort(byId)) {
    const ofPool = reservationsByPool.get(reservation) ?? [];
    ofPool.push(compileReservation(reservation));
    reservationsByPool.set(reservation, ofPool);
  }
  return {
    rules: ordered,
    timeZone,
    clock: localClock(timeZone),
    index: new RuleIndex(ordered.filter(({ enabled }) => enabled).map(compileRule), endsEveryPass),
    reservationsByPool,
  };
}
