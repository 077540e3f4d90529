import type { RequestFacts } from "../match/request-facts.ts";
import type { LimitCount } from "../model/decision.ts";
import type { SeatRequest } from "../model/request.ts";
import type { LimitParams } from "../model/rule.ts";
import type { CompiledLimit, CompiledRule } from "./compile-rule.ts";
import { possibleRules } from "./possible-rules.ts";

export const NO_LIMITS: readonly CompiledLimit[] = [];

/** Whose seats a limit counts together with this request's. */
export function countedName({ per }: CompiledLimit, request: SeatRequest): string {
  return per === "all" ? "" : request[per];
}

export function allowedSeats({ seats, pct = 0 }: LimitParams, poolTotalSeats: number): number {
  // 9.2 % of 750 is 69, though the product in floating point falls just short.
  return seats ?? Math.floor((pct * poolTotalSeats) / 100 + 1e-9);
}

export function limitCount(limit: CompiledLimit, facts: RequestFacts): LimitCount {
  return {
    held: facts.situation.held.count(limit.scope, countedName(limit, facts.request)),
    allowed: limit.seats ?? allowedSeats(limit, facts.poolSums().total),
  };
}

/** A job larger than its share is within it while nothing else is counted there, unless the share is 0. */
export function isExceeded({ borrow }: CompiledLimit, { held, allowed }: LimitCount, seats: number): boolean {
  return held + seats > allowed && !(borrow && held === 0 && allowed > 0);
}

/** The `Limit` actions of a policy. */
export class Limits {
  private readonly isEmpty: boolean;
  private readonly possible: (request: SeatRequest) => CompiledRule[];

  constructor(rules: readonly CompiledRule[]) {
    const limiting = rules.filter(({ limits }) => limits.length > 0);
    this.isEmpty = limiting.length === 0;
    this.possible = possibleRules(limiting);
  }

  /** One for each scope in which the request's seats count. */
  counting(request: SeatRequest): readonly CompiledLimit[] {
    if (this.isEmpty) return NO_LIMITS;
    const found: CompiledLimit[] = [];
    for (const { limits } of this.possible(request)) {
      for (const limit of limits) if (limits.find(({ per }) => per === limit.per) === limit) found.push(limit);
    }
    return found;
  }
}
