import type { Policy } from "../decide/policy.ts";
import { poolLayout } from "../decide/pool-layout.ts";
import {
  type CountedServer,
  type Draw,
  headroom,
  type Pool,
  type PoolName,
  type Server,
  UNCOUNTED,
} from "../model/pool.ts";
import {
  drawnRequest,
  type LimitsEnforced,
  NOTHING_SPENT,
  type SeatRequest,
  type Situation,
  type Spent,
} from "../model/request.ts";
import { type Ending, Grant, type GrantRecord } from "./grant.ts";
import { GrantCounts } from "./grant-counts.ts";
import { OrderedList } from "./ordered-list.ts";
import { StartSlots, WINDOW_MS } from "./start-slots.ts";
import { TimeQueue } from "./time-queue.ts";

/** What a ledger knows besides its servers and grants, as plain JSON. */
export interface LedgerMemory {
  requests: number[];
  starts: number[];
  slots: number[];
  lastRoundRobin?: string;
}

/** What is known of a pool beyond its counts, such as seats that the licence server keeps for one user. */
export interface PoolView {
  /** The situation as this request should see it. It must not change the one that it is given. */
  adjust(request: SeatRequest, situation: Situation): Situation;
  /** The same for two requests that `adjust` treats alike. */
  key(request: SeatRequest): string;
  /** The same for two views whose `key`s agree. */
  signature: string;
  /** The most seats that `adjust` adds to any server's headroom. */
  mostSeatsAdded: number;
}

/** Spelt out, so that every server has one shape whichever optional fields it came with. */
function copyServer(server: Server): CountedServer {
  return {
    id: server.id,
    host: server.host,
    port: server.port,
    total: server.total ?? UNCOUNTED,
    consumed: server.consumed,
    reserved: server.reserved,
    healthy: server.healthy,
    limit: server.limit,
    costPerSeatHour: server.costPerSeatHour,
    pricePerSeatYear: server.pricePerSeatYear,
    triad: server.triad,
    manager: server.manager,
    expiries: server.expiries,
  };
}

const NO_REQUESTS: readonly SeatRequest[] = [];
const NO_DRAWS: readonly Draw[] = [];

/** The one seat bookkeeping of a pool, for simulation and enforcement alike. Times are epoch milliseconds. */
export class PoolLedger implements PoolName {
  readonly vendor: string;
  readonly feature: string;
  /** The servers without Usher's own grants. */
  stock: readonly Server[] = [];
  draws: readonly Draw[] = NO_DRAWS;
  spent: Spent = NOTHING_SPENT;
  /** The ledger's own copies, whose counts and health change in place. */
  servers: readonly CountedServer[] = [];
  /** Those of admissions, and of outside checkouts. */
  readonly grants: Grant[] = [];
  /** The outside checkouts' part of each server's `consumed`. */
  outsideSeats: number[] = [];
  readonly held = new GrantCounts(this, this.grants);
  /** The grants that have a time limit, the soonest first. */
  readonly endings = new OrderedList<Ending>();
  slots = new StartSlots();
  lastRoundRobin: string | undefined = undefined;
  view: PoolView | undefined = undefined;
  private requests = new TimeQueue();
  private serial = 0;
  private drawnRequests: WeakMap<SeatRequest, readonly SeatRequest[]> | undefined = undefined;
  private spare: readonly CountedServer[] | undefined = undefined;

  constructor({ vendor, feature, servers, draws }: Pool) {
    this.vendor = vendor;
    this.feature = feature;
    this.restock(servers, draws);
  }

  /** Replaces the servers and counts the grants onto them. One whose server is gone waits for its return. */
  restock(servers: readonly Server[], draws = NO_DRAWS): void {
    if (draws !== this.draws) this.drawnRequests = undefined;
    this.draws = draws;
    this.stock = servers;
    this.servers = servers.map(copyServer);
    this.spare = undefined;
    this.outsideSeats = servers.map(() => 0);
    for (const grant of this.grants) {
      grant.serverIndex = this.locate(grant);
      this.countOnServer(grant, grant.request.seats);
    }
  }

  /** Copies of the servers for a `WhatIf` to write counts on. They are shared, so use them before the next call. */
  spareServers(): readonly CountedServer[] {
    this.spare ??= this.servers.map(copyServer);
    return this.spare;
  }

  /** Given `now`, it leaves out the instants that no longer matter. */
  memory(now?: number): LedgerMemory {
    if (now !== undefined) {
      this.requests.dropThrough(now - WINDOW_MS);
      this.slots.advance(now);
    }
    const { made, booked } = this.slots;
    const { requests, lastRoundRobin } = this;
    return { requests: requests.toArray(), starts: made.toArray(), slots: booked.toArray(), lastRoundRobin };
  }

  recall({ requests, starts, slots, lastRoundRobin }: LedgerMemory): void {
    this.requests = new TimeQueue([...requests]);
    this.slots = new StartSlots(new TimeQueue([...starts]), new TimeQueue([...slots]));
    this.lastRoundRobin = lastRoundRobin;
  }

  /** What the request asks of the pools that this one draws on. */
  drawnBy(request: SeatRequest): readonly SeatRequest[] {
    if (this.draws.length === 0) return NO_REQUESTS;
    this.drawnRequests ??= new WeakMap();
    const drawn =
      this.drawnRequests.get(request) ??
      this.draws.map(({ feature, seats }) => drawnRequest(request, feature, seats * request.seats));
    this.drawnRequests.set(request, drawn);
    return drawn;
  }

  /** The place of the server with this `host:port`, or -1. */
  serverIndexOf(address: string): number {
    const { byTarget } = poolLayout(this.servers);
    return (byTarget.get(address) ?? byTarget.get(address.toLowerCase()))?.[0] ?? -1;
  }

  /** The servers that a `host:port` or a bare host names. */
  serversNamed(target: string): CountedServer[] {
    const indexes = poolLayout(this.servers).byTarget.get(target.toLowerCase()) ?? [];
    return indexes.map((index) => this.servers[index] as CountedServer);
  }

  serverOf({ serverIndex }: Grant): CountedServer | undefined {
    return serverIndex < 0 ? undefined : this.servers[serverIndex];
  }

  /** No request for more seats than this can be admitted now. */
  largestFit(): number {
    let largest = 0;
    for (const server of this.servers) if (server.healthy) largest = Math.max(largest, headroom(server));
    return largest + (this.view?.mostSeatsAdded ?? 0);
  }

  /** It shares the ledger's state: use it before the next change, or pack it. */
  situation(
    policy: Policy,
    request: SeatRequest,
    now: number,
    minutesWaited = 0,
    limits: LimitsEnforced = "caps",
  ): Situation {
    this.held.countUnder(policy);
    const { servers, lastRoundRobin } = this;
    const situation = {
      servers,
      held: this.held,
      spent: this.spent,
      recentRequests: this.recentRequests(now),
      lastRoundRobin,
      minutesWaited,
      limits,
    };
    return this.view === undefined ? situation : this.view.adjust(request, situation);
  }

  recentRequests(now: number): number {
    this.requests.dropThrough(now - WINDOW_MS);
    return this.requests.size;
  }

  countRequest(now: number): void {
    this.requests.dropThrough(now - WINDOW_MS);
    this.requests.push(now);
  }

  hold(request: SeatRequest, record: GrantRecord): Grant {
    const grant = new Grant(request, record);
    grant.index = this.grants.push(grant) - 1;
    grant.serverIndex = this.locate(grant);
    this.countOnServer(grant, request.seats);
    this.held.add(grant);
    this.expectEnd(grant, record.endsBy);
    return grant;
  }

  /** Turns the grant's reserved seats into consumed ones. */
  start(grant: Grant, now: number, endsBy: number | undefined): void {
    if (grant.slot === undefined && grant.drawnFor === undefined) this.slots.book(now, now);
    this.countOnServer(grant, -grant.request.seats);
    grant.started = true;
    grant.slot = undefined;
    this.countOnServer(grant, grant.request.seats);
    this.expectEnd(grant, endsBy);
  }

  bookSlot(grant: Grant, slot: number, now: number): void {
    this.slots.book(slot, now);
    grant.slot = slot;
  }

  freeSlot(grant: Grant, now: number): void {
    if (grant.slot !== undefined && grant.slot > now) this.slots.cancel(grant.slot);
    grant.slot = undefined;
  }

  /** Call once for each grant. */
  release(grant: Grant, now: number): void {
    this.freeSlot(grant, now);
    this.expectEnd(grant, undefined);
    this.countOnServer(grant, -grant.request.seats);
    this.held.remove(grant);
    const last = this.grants.pop() as Grant;
    if (last === grant) return;
    last.index = grant.index;
    this.grants[last.index] = last;
  }

  private expectEnd(grant: Grant, at: number | undefined): void {
    if (at === grant.ending?.at) return;
    if (grant.ending !== undefined) this.endings.remove(grant.ending);
    // Those of one instant go by server, so that the order is the same in a state that was restored.
    const serial = grant.serverIndex * 2 ** 40 + this.serial++;
    grant.ending = at === undefined ? undefined : { priority: 0, at, serial, grant };
    if (grant.ending !== undefined) this.endings.add(grant.ending);
  }

  private locate({ server, serverId }: Grant): number {
    const index = this.serverIndexOf(server);
    return index >= 0 ? index : this.servers.findIndex(({ id }) => id === serverId);
  }

  private countOnServer(grant: Grant, seats: number): void {
    const server = this.serverOf(grant);
    if (server === undefined) return;
    if (grant.started) server.consumed += seats;
    else server.reserved += seats;
    if (grant.outsideSince !== undefined) (this.outsideSeats[grant.serverIndex] as number) += seats;
  }
}
