import type { PoolName } from "@usher/engine";
import { speller } from "../../spellings.ts";
import { MAX_REQUESTS } from "../demands.ts";
import { type HistoryRequest, UNKNOWN } from "../history.ts";
import type { Reading } from "../reading.ts";
import { JITTER } from "./log-clock.ts";

/** One user on one host, and the feature that they ask for. A daemon's own events have only its vendor. */
export interface Client extends Pick<HistoryRequest, "vendor" | "feature" | "user" | "clientHost"> {
  id: number;
  /** Shared by the clients of one user, host and vendor. */
  session: number;
  /** The vendor as the log spells it. */
  daemon: string;
}

/** Gives the same object for the same client, in whichever log. */
export class Clients {
  readonly pools: PoolName[] = [];
  readonly #reading: Reading;
  readonly #byVendor = new Map<string, Map<string, { pool: PoolName; clients: Map<string, Client> }>>();
  readonly #sessions = new Map<string, number>();
  readonly #spell = speller();
  #count = 0;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** `who` is `user@host`. */
  get(vendor: string, feature = "", who = "@"): Client {
    const known = this.#byVendor.get(vendor)?.get(feature);
    const client = known?.clients.get(who);
    if (client) return client;
    const { pool, clients } = known ?? this.#addPool(vendor, feature);
    const { demands } = this.#reading;
    const session = this.#sessions.get(`${vendor} ${who}`) ?? this.#sessions.size;
    this.#sessions.set(`${vendor} ${who}`, session);
    const at = who.lastIndexOf("@");
    const [user, clientHost] = [demands.name(who.slice(0, at) || UNKNOWN), demands.name(who.slice(at + 1) || UNKNOWN)];
    const added = {
      id: this.#count++,
      session,
      daemon: vendor,
      vendor: pool.vendor,
      feature: pool.feature,
      user,
      clientHost,
    };
    clients.set(who, added);
    return added;
  }

  /** RLM ignores the case of a vendor or product. */
  getInAnyCase(vendor: string, feature = "", who = "@"): Client {
    return (
      this.#byVendor.get(vendor)?.get(feature)?.clients.get(who) ??
      this.get(this.#spell(vendor), this.#spell(feature), who)
    );
  }

  #addPool(vendor: string, feature: string): { pool: PoolName; clients: Map<string, Client> } {
    const pool = this.#reading.licences.asSpelt({ vendor: vendor.normalize(), feature: feature.normalize() });
    const entry = { pool, clients: new Map() };
    this.#byVendor.set(vendor, (this.#byVendor.get(vendor) ?? new Map()).set(feature, entry));
    if (feature !== "") this.pools.push(pool);
    return entry;
  }
}

/** `denied` is for lack of seats, or over a MAX. `held` lists a seat that is in use, and `alive` only that the server runs. */
export type EventKind = "out" | "in" | "held" | "denied" | "queued" | "dequeued" | "exited" | "started" | "alive";

/** What only an RLM report log tells. */
export interface EventDetails {
  /** Ties the events of one checkout together. */
  handle: number;
  /** The handle of the checkout whose seats this one shares. */
  shares?: number;
  project?: string;
  clientAddress?: string;
}

export interface LogEvent {
  at: number;
  kind: EventKind;
  client: Client;
  seats: number;
  details: EventDetails | undefined;
  /** Which of the import's servers wrote it. */
  server: number;
}

/** A log has a checkout, a check-in and perhaps some denials for each request. */
const EVENTS_FOR_A_REQUEST = 5;

/** Lines of one server that run forward in time. A file has several where logs were put end to end. */
export interface Stretch {
  /** Of its file. */
  name: string;
  events: LogEvent[];
  /** The server's name, where the log gives it. */
  host: string | undefined;
  /** Of the first and last lines. */
  start: number;
  end: number;
}

const MOST_STRETCHES = 400;

function newStretch(name: string): Stretch {
  return { name, events: [], host: undefined, start: Number.POSITIVE_INFINITY, end: Number.NEGATIVE_INFINITY };
}

/** The events of one log file, whatever its format. */
export class Log {
  readonly stretches: Stretch[];
  current: Stretch;
  /** Lines that ask for no seat that the server could have given. */
  unsupported = 0;
  notAllowed = 0;
  /** Denials by a MAX line, which a higher one would have served. */
  overMax = 0;
  /** The FlexLM suites that it announces. */
  readonly suites: PoolName[] = [];
  readonly #reading: Reading;
  #count = 0;
  #now = Number.NEGATIVE_INFINITY;

  constructor(name: string, reading: Reading) {
    this.current = newStretch(name);
    this.stretches = [this.current];
    this.#reading = reading;
  }

  /** The time of the next line. The lines' order counts for more than a clock that is a little behind. */
  moveTo(instant: number, hasDate = true): void {
    const wentBack = instant < this.#now - JITTER;
    if (wentBack && hasDate && this.stretches.length < MOST_STRETCHES) {
      this.current = newStretch(this.current.name);
      this.stretches.push(this.current);
    }
    const { current } = this;
    if (wentBack || instant > this.#now) this.#now = instant;
    if (instant < current.start) current.start = instant;
    if (instant > current.end) current.end = instant;
  }

  add(kind: EventKind, client: Client, seats = 0, details?: EventDetails): void {
    this.current.events.push({ at: this.#now, kind, client, seats, details, server: 0 });
    if (++this.#count > MAX_REQUESTS) this.#reading.demands.requireRoom(this.#count / EVENTS_FOR_A_REQUEST);
  }

  nameServer(host: string): void {
    this.current.host ??= host.toLowerCase().replace(/(?<=[a-z].*)\..*/, "");
  }
}
