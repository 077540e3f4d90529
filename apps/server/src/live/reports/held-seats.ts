import type { PoolName, SeatRequest, Server } from "@usher/engine";
import type { LiveState } from "../state/live-state.ts";

/** One pool as it is now, as plain JSON. */
export interface HeldSeats {
  /** With their health now. Their counts leave out what is in `held`. */
  servers: Server[];
  held: {
    request: SeatRequest;
    /** `host:port`. */
    server: string;
    outside: boolean;
    started: boolean;
    reservationId?: string;
    endsBy?: number;
  }[];
}

export function heldSeats(state: LiveState, name: PoolName): HeldSeats | undefined {
  const ledger = state.knownPool(name)?.ledger;
  if (ledger === undefined) return undefined;
  const held = ledger.grants.map((grant) => {
    const { request, outsideSince, started, reservationId, endsBy } = grant;
    const outside = outsideSince !== undefined;
    return { request, server: state.addressOf(grant), outside, started, reservationId, endsBy };
  });
  return { servers: ledger.stock.map((server) => ({ ...server })), held };
}
