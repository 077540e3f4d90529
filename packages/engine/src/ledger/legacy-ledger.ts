import { decide } from "../decide/decide.ts";
import type { Policy } from "../decide/policy.ts";
import { layoutOf } from "../decide/pool-layout.ts";
import type { Admitted, Decision, Throttle } from "../model/decision.ts";
import type { Pool, Server } from "../model/pool.ts";
import { BY_RESERVATION, BY_USER, type SeatRequest, type Situation } from "../model/request.ts";
import { SeatCounts } from "./seat-counts.ts";
import { type Offer, StartSlots, WINDOW_MS } from "./start-slots.ts";
import { TimeQueue } from "./time-queue.ts";

/** The seats of one admission, as plain JSON. */
export interface LegacyGrant {
  user: string;
  seats: number;
  /** `host:port`. */
  server: string;
  /** Follows the server to a new address. */
  serverId?: string;
  reservationId: string | undefined;
  throttle: Throttle | undefined;
  /** Whether the seats count as consumed yet, or still as reserved. */
  started: boolean;
}

type Dispatch = Offer | { outcome: "NoCapacity" };

/** What a ledger knows besides its servers and grants, as plain JSON. */
interface LedgerMemory {
  requests: number[];
  starts: number[];
  slots: number[];
  lastRoundRobin?: string;
}

/** What booking reads of a decision. */
type Placement = Pick<Admitted, "server" | "method" | "reservationId" | "throttle">;

/** Spelt out, so that every server has one shape whichever optional fields it came with. */
function copyOf(server: Server): Server {
  return {
    id: server.id,
    host: server.host,
    port: server.port,
    total: server.total,
    consumed: server.consumed,
    reserved: server.reserved,
    healthy: server.healthy,
    limit: server.limit,
    costPerSeatHour: server.costPerSeatHour,
    triad: server.triad,
    manager: server.manager,
    expiries: server.expiries,
  };
}

/** The one seat bookkeeping of a pool, for simulation and enforcement alike. Times are epoch milliseconds. */
export class LegacyLedger {
  readonly vendor: string;
  readonly feature: string;
  /** The ledger's own copies, whose counts and health change in place. */
  servers: readonly Server[];
  slots = new StartSlots();
  private requests = new TimeQueue();
  private held = new SeatCounts();
  private lastRoundRobin: string | undefined = undefined;

  constructor({ vendor, feature, servers }: Pool) {
    this.vendor = vendor;
    this.feature = feature;
    this.servers = servers.map(copyOf);
  }

  /** Replaces the servers and counts the held grants onto them. One whose server is gone waits for its return. */
  restock(servers: readonly Server[], held: Iterable<LegacyGrant>): void {
    this.servers = servers.map(copyOf);
    for (const grant of held) this.countOnServer(grant, grant.seats);
  }

  /** A copy to try admissions on. */
  fork(): LegacyLedger {
    const copy = new LegacyLedger({ vendor: this.vendor, feature: this.feature, servers: [...this.servers] });
    copy.held = new SeatCounts(this.held);
    copy.recall(this.memory());
    return copy;
  }

  memory(): LedgerMemory {
    const { made, booked } = this.slots;
    const { requests, lastRoundRobin } = this;
    return { requests: requests.toArray(), starts: made.toArray(), slots: booked.toArray(), lastRoundRobin };
  }

  recall({ requests, starts, slots, lastRoundRobin }: LedgerMemory): void {
    this.requests = new TimeQueue(requests);
    this.slots = new StartSlots(new TimeQueue(starts), new TimeQueue(slots));
    this.lastRoundRobin = lastRoundRobin;
  }

  /** The servers that a `host:port` or a bare host names. */
  serversNamed(target: string): Server[] {
    const indexes = layoutOf(this.servers).byTarget.get(target.toLowerCase()) ?? [];
    return indexes.map((index) => this.servers[index] as Server);
  }

  /** A view that shares the ledger's state: pass it to `explain` before the next change, or copy it. */
  situation(_request: SeatRequest, now: number): Situation {
    this.requests.dropThrough(now - WINDOW_MS);
    return {
      servers: this.servers,
      held: this.held,
      recentRequests: this.requests.size,
      lastRoundRobin: this.lastRoundRobin,
      minutesWaited: 0,
      limits: "caps",
    };
  }

  /** The answer that the request would get. Books and counts nothing. */
  decide(policy: Policy, request: SeatRequest, now: number): Decision {
    return decide(policy, request, this.situation(request, now), now);
  }

  /** Decides, counts the request, and books its seats if it is admitted. */
  admit(policy: Policy, request: SeatRequest, now: number): { decision: Decision; grant: LegacyGrant | undefined } {
    const decision = this.decide(policy, request, now);
    this.countRequest(now);
    return { decision, grant: decision.outcome === "Admitted" ? this.book(request, decision) : undefined };
  }

  countRequest(now: number): void {
    this.requests.dropThrough(now - WINDOW_MS);
    this.requests.push(now);
  }

  book(
    { user, seats }: SeatRequest,
    { server, method, reservationId, throttle }: Placement,
    serverId?: string,
  ): LegacyGrant {
    if (method === "RoundRobin") this.lastRoundRobin = server;
    const grant = { user, seats, server, serverId, reservationId, throttle, started: false };
    this.hold(grant);
    return grant;
  }

  /** Counts a grant that was made earlier. */
  hold(grant: LegacyGrant): void {
    this.count(grant, grant.seats);
  }

  /** What `dispatch` would answer. Books and releases nothing. */
  offer(grant: LegacyGrant, now: number): Dispatch {
    return this.serverOf(grant)?.healthy ? this.slots.offer(grant.throttle, now) : { outcome: "NoCapacity" };
  }

  /** Books the start slot, or releases the seats if their server is down. After `Start`, call `start` at `atMs`. */
  dispatch(grant: LegacyGrant, now: number): Dispatch {
    const offer = this.offer(grant, now);
    if (offer.outcome === "NoCapacity") this.release(grant);
    if (offer.outcome === "Start") this.slots.book(offer.atMs, now);
    return offer;
  }

  /** Turns the grant's reserved seats into consumed ones. */
  start(grant: LegacyGrant): void {
    const server = this.serverOf(grant);
    if (server !== undefined && !grant.started) {
      server.reserved -= grant.seats;
      server.consumed += grant.seats;
    }
    grant.started = true;
  }

  /** Call once for each grant. */
  release(grant: LegacyGrant): void {
    this.count(grant, -grant.seats);
  }

  serverOf({ server, serverId }: LegacyGrant): Server | undefined {
    return (
      this.servers[layoutOf(this.servers).addresses.indexOf(server)] ??
      this.serversNamed(server)[0] ??
      this.servers.find(({ id }) => id === serverId)
    );
  }

  private countOnServer(grant: LegacyGrant, seats: number): void {
    const server = this.serverOf(grant);
    if (server !== undefined && grant.started) server.consumed += seats;
    else if (server !== undefined) server.reserved += seats;
  }

  private count(grant: LegacyGrant, seats: number): void {
    this.countOnServer(grant, seats);
    this.held.add(BY_USER, grant.user, seats);
    if (grant.reservationId !== undefined) this.held.add(BY_RESERVATION, grant.reservationId, seats);
  }
}
