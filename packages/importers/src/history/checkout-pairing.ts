import { MINUTE, SECOND } from "../time/wall-time.ts";
import { type Demands, NO_END } from "./demands.ts";
import type { HistoryRequest } from "./history.ts";

/** A denial this soon after the client's last is a retry. */
const RETRY_WINDOW = 30 * MINUTE;
/** A client tries each licence line in turn, so a denial that a checkout follows at once refused nobody. */
const SAME_ATTEMPT = 2 * SECOND;
/** How many of a client's open checkouts are searched for one of the size that is checked in. */
const SEARCH_DEPTH = 32;

export type Client = Pick<HistoryRequest, "vendor" | "feature" | "user" | "clientHost">;

interface ClientState extends Client {
  /** Oldest first, from `firstOpen` on. */
  open: HistoryRequest[];
  firstOpen: number;
  denial: HistoryRequest | undefined;
  lastDeniedAt: number;
}

/** Turns a debug log's events into demand. The log has no handle that ties an IN to its OUT, so the oldest goes first. */
export class CheckoutPairing {
  denied = 0;
  unmatchedCheckins = 0;
  readonly #demands: Demands;
  readonly #vendors = new Map<string, Map<string, ClientState>>();

  constructor(demands: Demands) {
    this.#demands = demands;
  }

  /** `who` is `user@host`. */
  client(vendor: string, feature: string, who: string): ClientState {
    let clients = this.#vendors.get(vendor);
    if (!clients) {
      clients = new Map();
      this.#vendors.set(vendor, clients);
    }
    const key = `${feature}"${who}`;
    let state = clients.get(key);
    if (!state) {
      const at = who.lastIndexOf("@");
      state = {
        vendor: this.#demands.name(vendor),
        feature: this.#demands.name(feature),
        user: this.#demands.name(who.slice(0, at)),
        clientHost: this.#demands.name(who.slice(at + 1)),
        open: [],
        firstOpen: 0,
        denial: undefined,
        lastDeniedAt: 0,
      };
      clients.set(key, state);
    }
    return state;
  }

  checkOut(client: ClientState, seats: number, at: number): void {
    const { denial } = client;
    client.denial = undefined;
    if (denial && at - denial.atMs <= SAME_ATTEMPT) {
      this.denied--;
      client.open.push(Object.assign(denial, { seats, atMs: at }));
    } else client.open.push(this.#demand(client, seats, at));
  }

  deny(client: ClientState, seats: number, at: number): void {
    if (!client.denial || at - client.lastDeniedAt > RETRY_WINDOW) {
      client.denial = this.#demand(client, seats, at);
      this.denied++;
    }
    client.lastDeniedAt = at;
  }

  checkIn(client: ClientState, seats: number, at: number): void {
    const { open } = client;
    if (client.firstOpen === open.length) this.unmatchedCheckins++;
    const searchEnd = Math.min(open.length, client.firstOpen + SEARCH_DEPTH);
    for (let index = client.firstOpen; index < searchEnd; index++) {
      const request = open[index];
      if (request?.seats !== seats) continue;
      open.copyWithin(client.firstOpen + 1, client.firstOpen, index)[client.firstOpen] = request;
      break;
    }
    for (let left = seats; left > 0; ) {
      let request = open[client.firstOpen];
      if (!request) break;
      if (request.seats > left) {
        request.seats -= left;
        request = this.#demand(client, left, request.atMs);
      } else client.firstOpen++;
      request.durationMs = Math.max(1, at - request.atMs);
      left -= request.seats;
    }
  }

  /** A daemon that stops frees every seat. If only its restart is logged, the end is not known, just bounded. */
  stop(vendor: string, at: number, how: "exited" | "restarted"): void {
    for (const { open, firstOpen } of this.#vendors.get(vendor)?.values() ?? []) {
      for (const request of open.slice(firstOpen)) {
        if (how === "exited") request.durationMs = Math.max(1, at - request.atMs);
        else this.#demands.endedBy(request, at);
      }
    }
    this.#vendors.delete(vendor);
  }

  #demand({ vendor, feature, user, clientHost }: Client, seats: number, atMs: number): HistoryRequest {
    return this.#demands.add({ atMs, vendor, feature, user, clientHost, seats, durationMs: NO_END });
  }
}
