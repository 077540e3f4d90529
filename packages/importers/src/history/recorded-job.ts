import type { PoolName } from "@usher/engine";
import type { HistoryRequest } from "./history.ts";

export interface PoolSeats extends PoolName {
  seats: number;
}

/** A job as a scheduler or a table recorded it. */
export interface RecordedJob {
  /** All but its licences. `atMs` is when it became eligible, and `recordedWaitMs` is there once it has started. */
  request: HistoryRequest;
  licences: readonly PoolSeats[];
  /** A job is `held` while it has never been eligible, and `cancelled` if it ended without starting. */
  state: "ended" | "running" | "pending" | "held" | "cancelled";
  /** The scheduler says that it waited for a licence. */
  waitedForLicence?: boolean;
}

/** Of a job that has started. */
export function startedAt({ atMs, recordedWaitMs = 0 }: HistoryRequest): number {
  return atMs + recordedWaitMs;
}
