import { AN_INSTANT, type Demands, NO_END } from "../demands.ts";
import type { HistoryRequest } from "../history.ts";
import type { Client, LogEvent } from "./log.ts";
import { Waits } from "./waits.ts";

/** How many of a client's open checkouts are searched for one of the size that is checked in. */
const SEARCH_DEPTH = 32;

interface Checkout {
  request: HistoryRequest;
  client: Client;
  since: number;
  daemon: Daemon;
  /** How many handles share its seats. */
  holders: number;
}

/** One vendor's daemon on one server. */
interface Daemon {
  /** Those that it has not stopped under. A check-in may still follow for the others. */
  open: Set<Checkout>;
  byHandle: Map<number, Checkout>;
}

interface Server {
  daemons: Map<string, Daemon>;
  lastHeard: number;
}

/** A client's checkouts, the oldest first, from `first` on. */
interface Checkouts {
  list: Checkout[];
  first: number;
}

function endAt({ request, since }: Checkout, at: number): void {
  request.durationMs = Math.max(AN_INSTANT, at - since);
}

/** Turns the events of logs into demand. Where no handle ties a check-in to its checkout, the oldest goes first. */
export class CheckoutPairing {
  /** Requests that had to wait, whether or not they were served. */
  denied = 0;
  unmatchedCheckins = 0;
  readonly #demands: Demands;
  readonly #servers: Server[] = [];
  readonly #byClient = new Map<Client, Checkouts>();
  readonly waits = new Waits(({ client, seats, since, lastTry }) => {
    this.denied++;
    this.#demand(client, seats, since, undefined).giveUpMs = Math.max(0, lastTry - since);
  });

  constructor(demands: Demands) {
    this.#demands = demands;
  }

  take(event: LogEvent): void {
    const { kind, details } = event;
    const server = this.#servers[event.server] ?? { daemons: new Map(), lastHeard: event.at };
    this.#servers[event.server] = server;
    let daemon = server.daemons.get(event.client.daemon);
    if (!daemon) {
      daemon = { open: new Set(), byHandle: new Map() };
      server.daemons.set(event.client.daemon, daemon);
    }
    if (kind === "out") this.#checkOut(event, daemon, this.waits.serve(event));
    else if (kind === "in" && details) this.#checkInHandle(event, daemon, details.handle);
    else if (kind === "in") this.#checkIn(event, daemon);
    else if (kind === "held") this.#confirm(event, daemon);
    else if (kind === "denied") this.waits.deny(event);
    else if (kind === "queued") this.waits.queue(event);
    else if (kind === "dequeued") this.waits.dequeue(event);
    else if (kind !== "alive") this.#stop(event, daemon, server.lastHeard);
    if (kind !== "started") server.lastHeard = event.at;
  }

  /** A checkout that is still open lasted at least until its server's logs end. */
  finish(ends: readonly number[]): void {
    this.waits.finish();
    for (const [server, end] of ends.entries()) {
      for (const { open } of this.#servers[server]?.daemons.values() ?? []) {
        for (const { request, since } of open) this.#demands.bound(request, { atLeast: end - since });
      }
    }
  }

  #checkOut({ client, seats, at, details }: LogEvent, daemon: Daemon, askedAt: number): void {
    const shared = details?.shares === undefined ? undefined : daemon.byHandle.get(details.shares);
    if (details && shared?.client.feature === client.feature && daemon.open.has(shared)) {
      shared.holders++;
      daemon.byHandle.set(details.handle, shared);
      return;
    }
    if (askedAt < at) this.denied++;
    const request = this.#demand(client, seats, askedAt, at - askedAt);
    const checkout = { request, client, since: at, daemon, holders: 1 };
    daemon.open.add(checkout);
    if (details) {
      if (details.project) request.project = details.project;
      if (details.clientAddress) request.clientAddress = details.clientAddress;
      daemon.byHandle.set(details.handle, checkout);
      return;
    }
    let checkouts = this.#byClient.get(client);
    if (!checkouts) {
      checkouts = { list: [], first: 0 };
      this.#byClient.set(client, checkouts);
    }
    // No check-in is still to come for what a daemon held when it stopped.
    const isStopped = (old: Checkout | undefined): boolean => old !== undefined && !old.daemon.open.has(old);
    while (isStopped(checkouts.list[checkouts.first])) checkouts.first++;
    checkouts.list.push(checkout);
  }

  /** A report log lists the seats in use as it begins and ends. The log before it may have their checkouts. */
  #confirm(event: LogEvent, daemon: Daemon): void {
    const known = daemon.byHandle.get(event.details?.handle ?? 0);
    if (known?.client.feature === event.client.feature && known.request.durationMs === NO_END) daemon.open.add(known);
    else this.#checkOut(event, daemon, event.at);
  }

  #checkInHandle({ at }: LogEvent, daemon: Daemon, handle: number): void {
    const checkout = daemon.byHandle.get(handle);
    daemon.byHandle.delete(handle);
    if (!checkout) this.unmatchedCheckins++;
    else if (--checkout.holders === 0) {
      endAt(checkout, at);
      daemon.open.delete(checkout);
    }
  }

  #checkIn({ client, seats, at }: LogEvent, daemon: Daemon): void {
    const checkouts = this.#byClient.get(client);
    if (!checkouts || checkouts.first === checkouts.list.length) {
      this.unmatchedCheckins++;
      return;
    }
    const { list, first } = checkouts;
    for (let index = first; index < Math.min(list.length, first + SEARCH_DEPTH); index++) {
      const checkout = list[index];
      if (checkout?.request.seats !== seats || checkout.daemon !== daemon) continue;
      if (index > first) list.copyWithin(first + 1, first, index)[first] = checkout;
      break;
    }
    for (let left = seats; left > 0; ) {
      const checkout = list[checkouts.first];
      if (!checkout) break;
      const { request } = checkout;
      if (request.seats > left) {
        request.seats -= left;
        endAt({ ...checkout, request: this.#demand(client, left, request.atMs, request.recordedWaitMs) }, at);
        break;
      }
      endAt(checkout, at);
      checkout.daemon.open.delete(checkout);
      checkouts.first++;
      left -= request.seats;
    }
    if (checkouts.first === list.length) checkouts.first = list.length = 0;
  }

  /** A daemon that stops frees every seat. If only its new start is logged, the end is not known, just bounded. */
  #stop({ kind, at }: LogEvent, daemon: Daemon, lastHeard: number): void {
    for (const checkout of daemon.open) {
      const { request, since } = checkout;
      if (kind === "exited") endAt(checkout, at);
      else this.#demands.bound(request, { atLeast: lastHeard - since, atMost: at - since });
    }
    daemon.open.clear();
  }

  #demand(client: Client, seats: number, atMs: number, recordedWaitMs: number | undefined): HistoryRequest {
    const { vendor, feature, user, clientHost } = client;
    return this.#demands.add({ atMs, vendor, feature, user, clientHost, seats, durationMs: NO_END, recordedWaitMs });
  }
}
