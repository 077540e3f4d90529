import type { Kysely } from "kysely";
import type { Database } from "../store/store.ts";

/** Which part of the history the stored totals cover. Times are epoch milliseconds. */
export interface TotalsPlace {
  first_at: number;
  summed_until: number;
  /** What happened up to this instant is in the totals that format 10 left. Otherwise 0. */
  upgraded_at: number;
}

/** A `day` counts dates from 1970-01-01 in the server's time zone. */
export type UsageTables = {
  /** `data` is a `DayTotals`, packed. A day has several rows after an upgrade or a change of time zone. */
  usage_totals: { day: number; until: number; data: Uint8Array };
  /** One row. */
  usage_place: TotalsPlace & { id: number };
  /** `key` is `rule ID` or `reservation ID`. */
  rule_days: { day: number; key: string; matched: number; decided: number; last_at: number };
};

export function usageTables(db: Database): Kysely<UsageTables> {
  return db.withTables<UsageTables>();
}
