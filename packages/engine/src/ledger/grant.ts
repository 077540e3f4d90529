import type { CompiledLimit } from "../decide/compile-rule.ts";
import { NO_LIMITS } from "../decide/limits.ts";
import type { Admitted, DrawnSeats, Throttle } from "../model/decision.ts";
import type { SeatRequest } from "../model/request.ts";
import type { Place } from "./ordered-list.ts";

/** What booking reads of a decision. */
export type Placement = Pick<Admitted, "server" | "method" | "reservationId" | "throttle" | "drawn">;

/** The seats of one admitted request, as plain JSON. */
export interface GrantRecord {
  /** `host:port`. */
  server: string;
  /** Follows the server to a new address. */
  serverId?: string;
  reservationId?: string;
  throttle?: Throttle;
  /** Whether the seats count as consumed yet, or still as reserved. */
  started: boolean;
  /** The start that a throttle has booked for it, until it starts. */
  slot?: number;
  /** When the job's time limit runs out, if it has one. */
  endsBy?: number;
  /** When it began, if it is a checkout made outside Usher. */
  outsideSince?: number;
  /** The price of a seat-hour when it started. */
  price?: number;
  /** What it holds of the pools that its own draws on. */
  drawn?: (Omit<DrawnSeats, "serverIndex"> & { price?: number })[];
}

/** When a grant's seats are due back. */
export interface Ending extends Place {
  readonly grant: Grant;
}

const NO_GRANTS: readonly Grant[] = [];

/** Seats that a ledger holds. Only the ledger changes how they count. */
export class Grant implements Omit<GrantRecord, "drawn"> {
  readonly server: string;
  readonly serverId: string | undefined;
  readonly reservationId: string | undefined;
  readonly throttle: Throttle | undefined;
  readonly outsideSince: number | undefined;
  started: boolean;
  slot: number | undefined;
  price: number | undefined;
  ending: Ending | undefined = undefined;
  /** Those of the pools that its own draws on. They have its `job`, and start and end with it. */
  drawn: readonly Grant[] = NO_GRANTS;
  /** Set on each of those. */
  drawnFor: Grant | undefined = undefined;

  /** The job that holds it, which also sets the two times. An outside checkout has none. */
  job: Place | undefined = undefined;
  admittedAt = 0;
  startedAt: number | undefined = undefined;
  /** The caller's own, as plain JSON. */
  data: unknown = undefined;

  // What follows is worked out from the inventory and the policy, and again when they change.
  /** Its server's place in the pool; -1 while the pool lacks it. */
  serverIndex = -1;
  chargedTo: string | undefined = undefined;
  limits: readonly CompiledLimit[] = NO_LIMITS;
  /** Its place among the ledger's grants. */
  index = -1;

  constructor(
    readonly request: SeatRequest,
    record: GrantRecord,
  ) {
    this.server = record.server;
    this.serverId = record.serverId;
    this.reservationId = record.reservationId;
    this.throttle = record.throttle;
    this.outsideSince = record.outsideSince;
    this.started = record.started;
    this.slot = record.slot;
    this.price = record.price;
  }

  get endsBy(): number | undefined {
    return this.ending?.at;
  }

  toJSON(): GrantRecord {
    const { server, serverId, reservationId, throttle, started, slot, endsBy, outsideSince, price } = this;
    const drawn = this.drawn.map(({ request: { feature, seats }, reservationId, price }) => ({
      feature,
      seats,
      reservationId,
      price,
    }));
    return {
      server,
      serverId,
      reservationId,
      throttle,
      started,
      slot,
      endsBy,
      outsideSince,
      price,
      drawn: drawn.length > 0 ? drawn : undefined,
    };
  }
}
