import type { Locale } from "@usher/engine";
import type { IdleReservation, SeenCheckout, ShownExpiries } from "@usher/importers";

export type Translated = Record<Locale, string>;

export type Checkout = SeenCheckout;

export interface PolledFeature extends ShownExpiries {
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
  /** The error is that of all its vendor's features. */
  isDaemonDown?: boolean;
}

/** One look at one licence server. */
export type ServerPoll = {
  /** `host:port`, in any case. Any member stands for its triad. */
  server: string;
  /** When the poll began. */
  at: number;
  staleAfterMs: number;
} & ({ error: Translated } | { features: readonly PolledFeature[] });
