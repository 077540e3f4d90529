import { type SeatRequest, seatRequestSchema, validate } from "@usher/engine";
import type { Seats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { log, lookUpAddress, lookUpGroups } from "../host.ts";
import { type Owner, seatRequests } from "../seats.ts";

const KEEP_MS = 60_000;
const MAX_KEPT = 100_000;

/** Turns jobs into requests. Groups and addresses are looked up once in a while, not for every job in every round. */
export class Requests {
  readonly #settings: HookSettings;
  readonly #groups = new Recent<string[]>();
  readonly #addresses = new Recent<string | undefined>();
  readonly #described = new Recent<SeatRequest[] | string>();

  constructor(settings: HookSettings) {
    this.#settings = settings;
  }

  /** Or the reason why the job waits: a rule could be skipped without its groups, and Usher would refuse the whole round. */
  describe(seats: Seats[], owner: Owner): SeatRequest[] | string {
    return this.#described.get(JSON.stringify([seats, owner]), () => {
      try {
        return this.#build(seats, owner);
      } catch (error) {
        log(this.#settings, `Agent: a job of ${owner.user} waits. ${(error as Error).message}`);
        return (error as Error).message;
      }
    });
  }

  #build(seats: Seats[], owner: Owner): SeatRequest[] {
    const groups = this.#groups.get(owner.user, lookUpGroups);
    const clientAddress = this.#addresses.get(owner.clientHost, (host) => {
      const address = lookUpAddress(host);
      if (address === undefined) log(this.#settings, `Agent: the submission host ${host} has no address.`);
      return address;
    });
    return seatRequests(seats, { ...owner, groups, clientAddress }).map((request) => {
      const checked = validate(seatRequestSchema, request);
      if (checked.ok) return checked.value;
      throw new Error(`Usher cannot take this job. ${checked.errors[0]?.path}: ${checked.errors[0]?.message}`);
    });
  }
}

class Recent<Value> {
  readonly #known = new Map<string, { value: Value; expires: number }>();

  get(key: string, find: (key: string) => Value): Value {
    const entry = this.#known.get(key);
    if (entry && entry.expires > Date.now()) return entry.value;
    if (this.#known.size >= MAX_KEPT) this.#known.clear();
    const value = find(key);
    // Spread out, so that no round looks every name up again.
    this.#known.set(key, { value, expires: Date.now() + KEEP_MS * (0.5 + Math.random()) });
    return value;
  }
}
