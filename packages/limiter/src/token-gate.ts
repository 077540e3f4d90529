import Queue from "yocto-queue";
import { daemonShare, type Limits } from "./policy.ts";

export type GateSettings = { limits: Limits; waitMs: number };

export type GateListener<T> = {
  granted(ticket: Ticket<T>, now: number): void;
  refused(ticket: Ticket<T>, now: number): void;
};

/** One request for a token. `subject` is the caller's own; the other fields belong to the gate. */
export type Ticket<T> = {
  readonly subject: T;
  readonly user: string;
  readonly arrivedAt: number;
  readonly daemon: Daemon<T>;
  state: "waiting" | "holding" | "done";
};

// Queues are cleaned lazily: a ticket that no longer waits, or a lane with none that does, is skipped at the front.
type Lane<T> = { tickets: Queue<Ticket<T>>; waiting: number };
type Daemon<T> = { inUse: number; lastGrantAt: number; lanes: Map<string, Lane<T>>; turns: Queue<Lane<T>> };

/**
 * Hands out the tokens of one category. It has no clock: the simulation drives it with virtual time and the server
 * with real time. Call `advance` after tokens come back, and again at `nextDueAt`.
 */
export class TokenGate<T> {
  #settings: GateSettings;
  #share: Limits;
  readonly #listener: GateListener<T>;
  readonly #daemons: Daemon<T>[];
  readonly #byAge = new Queue<Ticket<T>>();
  #inUse = 0;
  #waiting = 0;
  #arrivals = 0;
  /** The daemon that is offered the next token. It moves on, so that none starves while the count is near `max`. */
  #cursor = 0;

  constructor(settings: GateSettings, daemons: number, listener: GateListener<T>) {
    this.#settings = settings;
    this.#share = daemonShare(settings.limits, daemons);
    this.#listener = listener;
    this.#daemons = Array.from({ length: daemons }, () => ({
      inUse: 0,
      lastGrantAt: Number.NEGATIVE_INFINITY,
      lanes: new Map(),
      turns: new Queue(),
    }));
  }

  get inUse(): number {
    return this.#inUse;
  }

  get waiting(): number {
    return this.#waiting;
  }

  /** When time alone next changes something; Infinity if nobody waits. */
  get nextDueAt(): number {
    const oldest = this.#oldestWaiting();
    if (oldest === undefined) return Number.POSITIVE_INFINITY;
    let due = oldest.arrivedAt + this.#settings.waitMs;
    for (const daemon of this.#daemons) due = Math.min(due, this.#nextGrantAt(daemon));
    return due;
  }

  /** Tokens that are out, and requests that wait, carry over to the new settings. */
  configure(settings: GateSettings): void {
    this.#settings = settings;
    this.#share = daemonShare(settings.limits, this.#daemons.length);
  }

  /** The listener may hear the answer before this returns. */
  request(subject: T, user: string, privileged: boolean, now: number): Ticket<T> {
    this.advance(now);
    const daemon = this.#daemons[this.#arrivals++ % this.#daemons.length] as Daemon<T>;
    const ticket: Ticket<T> = { subject, user, arrivedAt: now, daemon, state: "done" };
    if (privileged) this.#grant(ticket, now);
    else if (this.#inUse >= this.#settings.limits.max) this.#listener.refused(ticket, now);
    // After `advance`, a daemon that may grant has nobody waiting, so this passes nobody over.
    else if (this.#throttledUntil(daemon) <= now) this.#grantOrdinary(ticket, now);
    else this.#enqueue(ticket);
    return ticket;
  }

  /** Gives the token back, or withdraws the request if it still waits. Repeating it does nothing. */
  finish(ticket: Ticket<T>): void {
    if (ticket.state === "waiting") this.#stopWaiting(ticket);
    if (ticket.state === "holding") {
      this.#inUse--;
      ticket.daemon.inUse--;
    }
    ticket.state = "done";
  }

  /** Refuses those who have waited too long, then grants what is due. */
  advance(now: number): void {
    for (let ticket = this.#oldestWaiting(); ticket !== undefined; ticket = this.#oldestWaiting()) {
      if (ticket.arrivedAt + this.#settings.waitMs > now) break;
      this.finish(ticket);
      this.#listener.refused(ticket, now);
    }
    const count = this.#daemons.length;
    for (let idle = 0; idle < count && this.#waiting > 0; idle++) {
      const daemon = this.#daemons[this.#cursor] as Daemon<T>;
      this.#cursor = (this.#cursor + 1) % count;
      if (this.#nextGrantAt(daemon) > now) continue;
      this.#grantOrdinary(this.#takeTurn(daemon), now);
      idle = -1;
    }
  }

  #throttledUntil(daemon: Daemon<T>): number {
    return daemon.inUse < this.#share.nominal ? Number.NEGATIVE_INFINITY : daemon.lastGrantAt + this.#share.throttle;
  }

  #nextGrantAt(daemon: Daemon<T>): number {
    const blocked = daemon.lanes.size === 0 || this.#inUse >= this.#settings.limits.max;
    return blocked ? Number.POSITIVE_INFINITY : this.#throttledUntil(daemon);
  }

  #oldestWaiting(): Ticket<T> | undefined {
    while (this.#byAge.size > 0 && this.#byAge.peek()?.state !== "waiting") this.#byAge.dequeue();
    return this.#byAge.peek();
  }

  #enqueue(ticket: Ticket<T>): void {
    const { lanes, turns } = ticket.daemon;
    let lane = lanes.get(ticket.user);
    if (lane === undefined) {
      lane = { tickets: new Queue(), waiting: 0 };
      lanes.set(ticket.user, lane);
      turns.enqueue(lane);
    }
    ticket.state = "waiting";
    lane.tickets.enqueue(ticket);
    lane.waiting++;
    this.#byAge.enqueue(ticket);
    this.#waiting++;
  }

  #stopWaiting({ daemon, user }: Ticket<T>): void {
    const lane = daemon.lanes.get(user) as Lane<T>;
    this.#waiting--;
    if (--lane.waiting === 0) daemon.lanes.delete(user);
    if (daemon.lanes.size === 0) daemon.turns.clear();
  }

  /** The oldest request of the user whose turn it is. That user goes to the back. */
  #takeTurn({ turns }: Daemon<T>): Ticket<T> {
    let lane = turns.dequeue() as Lane<T>;
    while (lane.waiting === 0) lane = turns.dequeue() as Lane<T>;
    let ticket = lane.tickets.dequeue() as Ticket<T>;
    while (ticket.state !== "waiting") ticket = lane.tickets.dequeue() as Ticket<T>;
    this.#stopWaiting(ticket);
    if (lane.waiting > 0) turns.enqueue(lane);
    return ticket;
  }

  #grantOrdinary(ticket: Ticket<T>, now: number): void {
    ticket.daemon.lastGrantAt = now;
    this.#grant(ticket, now);
  }

  #grant(ticket: Ticket<T>, now: number): void {
    ticket.state = "holding";
    this.#inUse++;
    ticket.daemon.inUse++;
    this.#listener.granted(ticket, now);
  }
}

/** `root` is an administrator of every cluster. */
export function privilegedUsers(admins: readonly string[]): Set<string> {
  return new Set(["root", ...admins]);
}
