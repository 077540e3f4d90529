import {
  type Grant,
  holdOutside,
  type JobState,
  type Policy,
  type Pool,
  type PoolName,
  releaseOutside,
} from "@usher/engine";
import type { JobGrant } from "./caller.ts";
import { type Observation, type OutsideCheckout, outsideRequest } from "./observation.ts";

export type OutsideGrant = Grant & { data: OutsideCheckout };

/** What polls have shown of one server of one pool. */
export class PolledServer {
  /** By id, oldest first. */
  readonly checkouts = new Map<string, OutsideGrant>();
  checkedOut = 0;
  /** By user, in lower case: when they last released seats that a poll may still show. */
  readonly leavers = new Map<string, number>();
  /** Jobs that have just ended, oldest first. They matter for seconds, so no snapshot holds them. */
  readonly departures: { at: number; grant: JobGrant }[] = [];
  /** Rises with each event of a poll, so that changes worked out from an older state are not applied to this one. */
  version = 0;

  constructor(
    private readonly engine: JobState,
    readonly pool: PoolName,
    /** `host:port`. */
    readonly address: string,
    public observation: Observation,
  ) {}

  hold(checkout: OutsideCheckout): OutsideGrant {
    const grant = holdOutside(this.engine, outsideRequest(this.pool, checkout), this.address, checkout.since, false);
    grant.data = checkout;
    this.checkouts.set(checkout.id, grant as OutsideGrant);
    this.checkedOut += checkout.seats;
    return grant as OutsideGrant;
  }

  release(id: string, now: number): OutsideGrant {
    const grant = this.checkouts.get(id) as OutsideGrant;
    releaseOutside(this.engine, grant, now);
    this.checkouts.delete(id);
    this.checkedOut -= grant.request.seats;
    return grant;
  }
}

/** The polled servers of one pool. They outlive the inventory's entry, so that an edit loses nothing. */
export interface PoolPolls {
  /** By `serverKey`. */
  readonly servers: Map<string, PolledServer>;
  /** What the ledger's servers were last worked out from, and the last instant for which they hold. */
  stocked?: { inventory: Pool | undefined; policy: Policy | undefined; until: number };
}
