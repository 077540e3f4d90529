import { HOUR_MS } from "@usher/engine";
import { isOutside } from "@usher/simulator";
import { totalMs } from "../observed-days.ts";
import type { PoolCoverage } from "../pool-coverage.ts";
import type { PoolInGroup } from "../site.ts";
import type { PoolUse } from "./pool-use.ts";

/** Demand that a replay cannot show. Seats are kept for it, and none is bought for it. */
export interface UnseenDemand {
  /** Polls often saw the pool full, and cannot see who was refused. */
  isUnmetDemandUnknown: boolean;
  /** The seats of the desktops that the history lacks. */
  outsideSeats: number;
}

const OFTEN_FULL = 0.01;

function recordsDenials({ table, rows }: PoolInGroup): boolean {
  const wasDenied = (row: number): boolean =>
    Number.isFinite(table.giveUpMs[row]) ||
    (Number.isFinite(table.recordedWaitMs[row]) && table.recordedWaitMs[row] !== 0);
  return rows.some((row) => isOutside(table, row) && wasDenied(row));
}

export function unseenDemand(
  subject: PoolInGroup,
  { watched, fullMs = 0, outsideSeats = 0 }: PoolCoverage,
  { hoursFull }: PoolUse,
): UnseenDemand {
  // Seats that are in use from the start of a replay stand for the desktops already.
  const consumed = subject.pool.servers.reduce((sum, server) => sum + server.consumed, 0);
  return {
    isUnmetDemandUnknown:
      watched !== undefined &&
      Math.max(fullMs, hoursFull * HOUR_MS) > totalMs(watched) * OFTEN_FULL &&
      !recordsDenials(subject),
    outsideSeats: Math.max(0, outsideSeats - consumed),
  };
}

/** How many of the seats that replays found to spare must be kept all the same. */
export function seatsToKeep(spare: number, { isUnmetDemandUnknown, outsideSeats }: UnseenDemand): number {
  return Math.max(0, isUnmetDemandUnknown ? spare : Math.min(spare, outsideSeats));
}
