import type { Expiry, Locale } from "@usher/engine";
import type { IdleReservation, SeenCheckout } from "@usher/importers";

export type Translated = Record<Locale, string>;

export type Checkout = SeenCheckout;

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
  /** Absent where the report shows none; empty for a permanent licence. */
  expiries?: readonly Expiry[];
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
