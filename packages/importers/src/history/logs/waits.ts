import { DAY_MS, HOUR_MS } from "@usher/engine";
import { SECOND } from "../../time/wall-time.ts";
import type { Client, LogEvent } from "./log.ts";

/** A client that has not tried for this long has given up, and its next try is a new request. */
const LONGEST_PAUSE = HOUR_MS;
/** A client in the server's own queue need not try again. Nothing is logged if it goes away. */
const LONGEST_QUEUEING = DAY_MS;
/** A client tries each licence line in turn, so a denial that a checkout follows at once refused nobody. */
const SAME_ATTEMPT = 2 * SECOND;
/** Of one client in a server's queue. It bounds the search for the one that is served. */
const MOST_PLACES = 1_000;

/** A client's run of denials for lack of seats, or its time in the server's queue. */
export interface Wait {
  client: Client;
  seats: number;
  since: number;
  lastTry: number;
  isQueued: boolean;
}

/** What one user on one host did at the latest instant at which they did anything. */
interface Attempt {
  at: number;
  denied: Wait[];
  hasCheckout: boolean;
}

function isOver({ lastTry, isQueued }: Wait, at: number): boolean {
  return at - lastTry > (isQueued ? LONGEST_QUEUEING : LONGEST_PAUSE);
}

/** Follows who waits for seats. `onGiveUp` gets each wait that no checkout ends. */
export class Waits {
  /** Denials that are taken for no refusal, because the client got another feature at the same instant. */
  besideCheckouts = 0;
  readonly #onGiveUp: (wait: Wait) => void;
  /** By client, or where the log has handles, by the client's place in the queue. */
  readonly #waits = new Map<Client | string, Wait>();
  /** Where no handle tells a client's places in the queue apart: the oldest first, which is the order of serving. */
  readonly #queued = new Map<Client, Wait[]>();
  readonly #attempts: Attempt[] = [];
  readonly #besideCheckout = new WeakSet<Wait>();

  constructor(onGiveUp: (wait: Wait) => void) {
    this.#onGiveUp = onGiveUp;
  }

  deny({ client, seats, at, kind }: LogEvent): Wait {
    let wait = this.#current(client, at);
    const attempt = this.#attempt(client, at);
    if (!wait) {
      wait = { client, seats, since: at, lastTry: at, isQueued: false };
      this.#waits.set(client, wait);
      if (attempt.hasCheckout) this.#besideCheckout.add(wait);
    }
    wait.lastTry = at;
    wait.isQueued ||= kind === "queued";
    attempt.denied.push(wait);
    return wait;
  }

  queue(event: LogEvent): void {
    const wait = this.deny(event);
    const { client } = event;
    const place = this.#place(event);
    this.#waits.delete(client);
    if (place) {
      this.#giveUp(place);
      this.#waits.set(place, wait);
      return;
    }
    const places = this.#placesOf(event);
    places.push(wait);
    this.#queued.set(client, places);
  }

  /** FlexLM logs this as it gives the seats, so a checkout may still follow. */
  dequeue(event: LogEvent): void {
    const place = this.#place(event);
    const wait = place ? this.#waits.get(place) : this.#next(event, ({ isQueued }) => isQueued);
    if (wait) Object.assign(wait, { lastTry: event.at, isQueued: false });
    if (place) this.#giveUp(place);
  }

  /** When the client that now checks out began to wait. */
  serve(event: LogEvent): number {
    const { client, at } = event;
    const attempt = this.#attempt(client, at);
    attempt.hasCheckout = true;
    if (this.#waits.size === 0 && this.#queued.size === 0) return at;
    // A product that is denied as its token feature is checked out was served after all.
    for (const other of attempt.denied.splice(0)) {
      const isFirstTry = other.since === at;
      if (other.client !== client && !other.isQueued && isFirstTry && this.#waits.delete(other.client))
        this.besideCheckouts++;
    }
    const wait = this.#takeQueued(event) ?? this.#takeDenied(event);
    return wait && at - wait.since > SAME_ATTEMPT ? wait.since : at;
  }

  finish(): void {
    for (const key of this.#waits.keys()) this.#giveUp(key);
    for (const wait of [...this.#queued.values()].flat()) this.#onGiveUp(wait);
  }

  #takeQueued(event: LogEvent): Wait | undefined {
    const place = this.#place(event);
    if (place) {
      const wait = this.#waits.get(place);
      this.#waits.delete(place);
      return wait;
    }
    const wait =
      this.#next(event, ({ isQueued, lastTry }) => !isQueued && event.at - lastTry <= SAME_ATTEMPT) ??
      this.#next(event, () => true);
    const places = this.#queued.get(event.client);
    if (wait && places) places.splice(places.indexOf(wait), 1);
    if (places?.length === 0) this.#queued.delete(event.client);
    return wait;
  }

  #takeDenied({ client, at }: LogEvent): Wait | undefined {
    const wait = this.#current(client, at);
    this.#waits.delete(client);
    return wait;
  }

  /** The client's oldest place that fits, of the event's size if there is one. */
  #next(event: LogEvent, fits: (wait: Wait) => boolean): Wait | undefined {
    const places = this.#placesOf(event).filter(fits);
    return places.find(({ seats }) => seats === event.seats) ?? places[0];
  }

  #placesOf({ client, at }: LogEvent): Wait[] {
    const places = this.#queued.get(client) ?? [];
    for (let [first] = places; first && (isOver(first, at) || places.length > MOST_PLACES); [first] = places) {
      places.shift();
      this.#onGiveUp(first);
    }
    return places;
  }

  #place({ server, client, details }: LogEvent): string | undefined {
    return details && `${server} ${client.daemon} ${details.handle}`;
  }

  #current(client: Client, at: number): Wait | undefined {
    const wait = this.#waits.get(client);
    if (!wait || !isOver(wait, at)) return wait;
    this.#giveUp(client);
    return undefined;
  }

  #giveUp(key: Client | string): void {
    const wait = this.#waits.get(key);
    this.#waits.delete(key);
    if (!wait) return;
    const wasServed = this.#besideCheckout.has(wait) && !wait.isQueued && wait.lastTry === wait.since;
    if (wasServed) this.besideCheckouts++;
    else this.#onGiveUp(wait);
  }

  #attempt({ session }: Client, at: number): Attempt {
    let attempt = this.#attempts[session];
    if (attempt?.at !== at) {
      attempt = { at, denied: [], hasCheckout: false };
      this.#attempts[session] = attempt;
    }
    return attempt;
  }
}
