import type { Locale } from "@usher/engine";
import type { IdleReservation } from "@usher/importers";

export type Translated = Record<Locale, string>;

export interface Checkout {
  user: string;
  host: string;
  seats: number;
  startedAtMs?: number;
}

export interface PolledFeature {
  /** Null where the report does not tell. */
  vendor: string | null;
  feature: string;
  /** Null for an uncounted feature. */
  total: number | null;
  inUse: number;
  checkouts: readonly Checkout[];
  /** Part of `inUse`. */
  reservations?: readonly IdleReservation[];
  error?: Translated;
}

/** One look at one licence server. */
export type ServerPoll = {
  /** `host:port`, in any case. Any member stands for its triad. */
  server: string;
  /** When the poll began. */
  at: number;
  staleAfterMs: number;
} & ({ error: Translated } | { features: readonly PolledFeature[] });
