import { countedName, limitsCounting } from "../decide/limits.ts";
import type { Policy } from "../decide/policy.ts";
import type { Admitted } from "../model/decision.ts";
import type { CountedServer, Server } from "../model/pool.ts";
import {
  BY_RESERVATION,
  BY_USER,
  type HeldSeats,
  type LimitsEnforced,
  type SeatRequest,
  type Situation,
} from "../model/request.ts";
import type { PoolLedger } from "./pool-ledger.ts";
import { SeatCounts } from "./seat-counts.ts";

function withoutAdmissionsInReservations({ held }: PoolLedger): HeldSeats {
  return { count: (scope, name) => (scope === BY_RESERVATION ? held.outside : held).count(scope, name) };
}

/** Bookings laid over a ledger, which stays as it is. */
export class WhatIf {
  /** By server. */
  readonly reserved: number[];
  /** Requests that count towards the pool's rate. */
  requests = 0;
  private counts: SeatCounts | undefined = undefined;
  private lastRoundRobin: string | undefined;

  /** `isEmptied`: as though Usher held no server's seats but the outside checkouts. All still count by user and under each limit. */
  constructor(
    readonly ledger: PoolLedger,
    private readonly policy: Policy,
    private readonly isEmptied = false,
  ) {
    ledger.held.countUnder(policy);
    this.reserved = ledger.servers.map(() => 0);
    this.lastRoundRobin = ledger.lastRoundRobin;
  }

  /** Use it before asking any `WhatIf` of this ledger for another. */
  situation(request: SeatRequest, now: number, minutesWaited = 0, limits: LimitsEnforced = "caps"): Situation {
    const { ledger, lastRoundRobin } = this;
    const servers = ledger.spareServers();
    for (let index = 0; index < servers.length; index++) {
      const server = servers[index] as CountedServer;
      const real = ledger.servers[index] as CountedServer;
      const { consumed, reserved } = this.isEmptied ? (ledger.stock[index] as Server) : real;
      server.healthy = real.healthy;
      server.consumed = consumed + (this.isEmptied ? (ledger.outsideSeats[index] as number) : 0);
      server.reserved = reserved + (this.reserved[index] as number);
    }
    const recentRequests = ledger.recentRequests(now) + this.requests;
    const held = this.counts ?? this.beneath();
    const situation = { servers, held, spent: ledger.spent, recentRequests, lastRoundRobin, minutesWaited, limits };
    return ledger.view === undefined ? situation : ledger.view.adjust(request, situation);
  }

  reserve(serverIndex: number, seats: number): void {
    (this.reserved[serverIndex] as number) += seats;
  }

  count(scope: string, name: string, seats: number): void {
    this.counts ??= new SeatCounts(this.beneath());
    this.counts.add(scope, name, seats);
  }

  book(
    request: SeatRequest,
    { server, serverIndex, method, reservationId }: Partial<Admitted> & { serverIndex: number },
  ): void {
    const { seats } = request;
    if (method === "RoundRobin") this.lastRoundRobin = server;
    this.reserve(serverIndex, seats);
    this.count(BY_USER, request.user, seats);
    if (reservationId !== undefined) this.count(BY_RESERVATION, reservationId, seats);
    for (const limit of limitsCounting(this.policy, request))
      this.count(limit.scope, countedName(limit, request), seats);
  }

  private beneath(): HeldSeats {
    return this.isEmptied ? withoutAdmissionsInReservations(this.ledger) : this.ledger.held;
  }
}
