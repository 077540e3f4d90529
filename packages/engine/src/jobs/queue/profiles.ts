import type { CompiledRule } from "../../decide/compile-rule.ts";
import { countedName } from "../../decide/limits.ts";
import type { Policy } from "../../decide/policy.ts";
import { isFixed, possibleRules } from "../../decide/possible-rules.ts";
import type { CompiledReservation } from "../../decide/reservations.ts";
import { joinForms, normalForm, relaxed } from "../../match/normal-form.ts";
import { Predicate } from "../../match/predicate.ts";
import { RequestFacts } from "../../match/request-facts.ts";
import { BY_USER, type SeatRequest } from "../../model/request.ts";
import { MINUTE_MS } from "../job.ts";
import { ruleSensitivity, type Sensitivity, sensitivity } from "./sensitivity.ts";

/** All that decides whether a request can be admitted, apart from its pool, its seats and how long it has waited. */
export interface Profile {
  /** Those that could refuse it, or take a server from it. */
  rules: readonly CompiledRule[];
  /** The counts that those rules read, each as `countKey` gives it. */
  counts: readonly string[];
  hasShare: boolean;
  /** Another job's admission could let it in. */
  isRestless: boolean;
  readsClock: boolean;
  readsRate: boolean;
  readsUserSeats: boolean;
  /** In rising order. */
  waitEdges: readonly number[];
}

export function countKey(scope: string, name: string): string {
  return `${scope}\0${name}`;
}

const UNRULED: Profile = {
  rules: [],
  counts: [],
  hasShare: false,
  isRestless: false,
  readsClock: false,
  readsRate: false,
  readsUserSeats: false,
  waitEdges: [],
};

const DAY_MINUTES = 24 * 60;
/** A zone changes its offset only at such a time, so no step across one need be foreseen. */
const QUARTER_HOUR_MS = 15 * MINUTE_MS;

function canHoldBack({ deny, wait, limits, sendTo, keepOff }: CompiledRule): boolean {
  return deny !== undefined || wait !== undefined || limits.length + sendTo.length + keepOff.length > 0;
}

function rising(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** What, of a request that could match a condition, may yet decide whether it does. */
function distinctions({ unsettled, readsUserSeats }: Sensitivity, facts: RequestFacts): string {
  let text = readsUserSeats ? `\0${facts.request.user}\0` : "";
  for (const test of unsettled) text += test.holds(facts) ? "+" : "-";
  return text;
}

/** Tells, under one policy, which waiting jobs are alike and what could free them. */
export class Profiles {
  private readonly rules: readonly CompiledRule[];
  private readonly possible: (request: SeatRequest) => CompiledRule[];
  private readonly reservations = new Map<CompiledReservation, { couldMatch: Predicate; reads: Sensitivity }>();
  private edges: Pick<Sensitivity, "dayEdges" | "instants"> | undefined = undefined;

  constructor(readonly policy: Policy) {
    this.rules = policy.compiled.filter(canHoldBack);
    this.possible = possibleRules(this.rules);
  }

  /** The same for two requests of one pool and size only if they are always admitted or refused alike, or without `withCounts`, alike but for their limits. */
  key(request: SeatRequest, withCounts = true): string {
    const reservations = this.policy.reservationsByPool.get(request);
    if (this.rules.length === 0 && reservations === undefined) return "";
    const facts = RequestFacts.fixed(request);
    let key = reservations === undefined ? "" : "@";
    for (const rule of this.possible(request)) {
      key += ` ${rule.id}:${distinctions(ruleSensitivity(rule), facts)}`;
      if (withCounts) for (const limit of rule.limits) key += `\0${countedName(limit, request)}\0`;
    }
    for (const reservation of reservations ?? []) {
      const { couldMatch, reads } = this.readReservation(reservation);
      if (couldMatch.holds(facts)) key += `@${reservation.source.id}:${distinctions(reads, facts)}`;
    }
    return key;
  }

  profile(request: SeatRequest): Profile {
    const rules = this.rules.length === 0 ? this.rules : this.possible(request);
    const reservations = this.policy.reservationsByPool.get(request) ?? [];
    if (rules.length + reservations.length === 0) return UNRULED;
    const reads = [...rules.map(ruleSensitivity), ...reservations.map((each) => this.readReservation(each).reads)];
    const limits = rules.flatMap((rule) => rule.limits);
    const counts = new Set(limits.map((limit) => countKey(limit.scope, countedName(limit, request))));
    const readsUserSeats = reads.some((each) => each.readsUserSeats);
    if (readsUserSeats) counts.add(countKey(BY_USER, request.user));
    return {
      rules,
      counts: [...counts],
      hasShare: limits.some(({ borrow }) => borrow),
      isRestless: reservations.length > 0 || readsUserSeats || reads.some(({ isRestless }) => isRestless),
      readsClock: reads.some(({ dayEdges, instants }) => dayEdges.length + instants.length > 0),
      readsRate: reads.some(({ readsRate }) => readsRate),
      readsUserSeats,
      waitEdges: rising(reads.flatMap(({ waitEdges }) => waitEdges)),
    };
  }

  /** Until this instant, the clock changes no answer. */
  nextClockChange(now: number): number {
    if (this.edges === undefined) {
      const reservations = [...this.policy.reservationsByPool.values()].flat();
      const reads = [
        ...this.rules.map(ruleSensitivity),
        ...reservations.map((each) => this.readReservation(each).reads),
      ];
      this.edges = {
        dayEdges: rising(reads.flatMap(({ dayEdges }) => dayEdges)),
        instants: rising(reads.flatMap(({ instants }) => instants)),
      };
    }
    const { dayEdges, instants } = this.edges;
    const instant = instants.find((each) => each > now) ?? Infinity;
    if (dayEdges.length === 0) return instant;
    const { minuteOfDay } = this.policy.clock(now);
    const edge = dayEdges.find((each) => each > minuteOfDay) ?? (dayEdges[0] as number) + DAY_MINUTES;
    const atEdge = (Math.floor(now / MINUTE_MS) + edge - minuteOfDay) * MINUTE_MS;
    return Math.min(instant, atEdge, (Math.floor(now / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS);
  }

  private readReservation(reservation: CompiledReservation): { couldMatch: Predicate; reads: Sensitivity } {
    let known = this.reservations.get(reservation);
    if (known === undefined) {
      const { when, during } = reservation.source;
      const forms = (during ? [when, during] : [when]).map((condition) => normalForm(condition, this.policy.lists));
      const form = joinForms("all", forms);
      known = { couldMatch: new Predicate(relaxed(form, isFixed)), reads: sensitivity(form, reservation.window) };
      this.reservations.set(reservation, known);
    }
    return known;
  }
}
