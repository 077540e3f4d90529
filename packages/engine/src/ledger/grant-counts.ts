import { countedName, limitsCounting, NO_LIMITS } from "../decide/limits.ts";
import type { Policy } from "../decide/policy.ts";
import { type CompiledReservation, reservationFilledBy } from "../decide/reservations.ts";
import { RequestFacts } from "../match/request-facts.ts";
import type { PoolName } from "../model/pool.ts";
import { BY_RESERVATION, BY_USER, type HeldSeats, NO_POOL, NOBODY } from "../model/request.ts";
import type { Grant } from "./grant.ts";
import { SeatCounts } from "./seat-counts.ts";

function countUnderPolicy(counts: SeatCounts, { request, chargedTo, limits }: Grant, seats: number): void {
  if (chargedTo !== undefined) counts.add(BY_RESERVATION, chargedTo, seats);
  for (const limit of limits) counts.add(limit.scope, countedName(limit, request), seats);
}

/** One pool's held seats by user, by reservation and under each `Limit`. */
export class GrantCounts implements HeldSeats {
  /** The outside checkouts' part. */
  readonly outside = new SeatCounts();
  private readonly all = new SeatCounts();
  /** Few policies read a user's seats, so they are counted from the first time that one does. */
  private countsUsers = false;
  /** The policy that the grants are counted under, and its reservations in this pool. */
  private policy: Policy | undefined = undefined;
  private reservations: readonly CompiledReservation[] | undefined = undefined;

  /** `grants` is the ledger's own list. */
  constructor(
    private readonly pool: PoolName,
    private readonly grants: readonly Grant[],
  ) {}

  count(scope: string, name: string): number {
    if (scope === BY_USER && !this.countsUsers) {
      this.countsUsers = true;
      for (const grant of this.grants) this.countByUser(grant, grant.request.seats);
    }
    return this.all.count(scope, name);
  }

  /** Counts the grants under the policy's limits and reservations, unless they are already. */
  countUnder(policy: Policy): void {
    if (policy === this.policy) return;
    for (const grant of this.grants) this.countByPolicy(grant, -grant.request.seats);
    this.policy = policy;
    this.reservations = policy.reservationsByPool.get(this.pool);
    for (const grant of this.grants) this.addUnderPolicy(grant);
  }

  add(grant: Grant): void {
    this.countByUser(grant, grant.request.seats);
    this.addUnderPolicy(grant);
  }

  remove(grant: Grant): void {
    this.countByUser(grant, -grant.request.seats);
    this.countByPolicy(grant, -grant.request.seats);
  }

  private addUnderPolicy(grant: Grant): void {
    if (grant.outsideSince === undefined || grant.request.user !== NOBODY) {
      grant.limits = this.policy ? limitsCounting(this.policy, grant.request) : NO_LIMITS;
      grant.chargedTo = this.reservationOf(grant);
    }
    this.countByPolicy(grant, grant.request.seats);
  }

  private reservationOf({ request, reservationId, outsideSince }: Grant): string | undefined {
    const { policy, reservations } = this;
    if (policy === undefined || reservations === undefined) return undefined;
    if (reservationId === undefined) {
      if (outsideSince === undefined) return undefined;
      const facts = new RequestFacts(request, { ...NO_POOL, held: this }, outsideSince, policy.clock);
      return reservationFilledBy(reservations, facts);
    }
    if (reservations.some(({ source }) => source.id === reservationId)) return reservationId;
    // Its reservation has been renamed or replaced, and must not hold the same seats a second time.
    const facts = RequestFacts.fixed(request);
    return reservations.find(({ when }) => when.holds(facts))?.source.id;
  }

  private countByPolicy(grant: Grant, seats: number): void {
    countUnderPolicy(this.all, grant, seats);
    if (grant.outsideSince !== undefined) countUnderPolicy(this.outside, grant, seats);
  }

  private countByUser({ request, outsideSince }: Grant, seats: number): void {
    if (this.countsUsers && outsideSince === undefined) this.all.add(BY_USER, request.user, seats);
  }
}
