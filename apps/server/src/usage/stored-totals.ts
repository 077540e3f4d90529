import type { Period } from "@usher/advice";
import { toBuffer } from "../simulation/tables.ts";
import type { Store } from "../store/store.ts";
import { type TotalsPlace, type UsageTables, usageTables } from "./tables.ts";

const USAGE_LOCK = "usage";

/** The totals of the days that are over. Of several instances, the first to sum a period stores it. */
export class StoredTotals {
  constructor(private readonly store: Store) {}

  /** Whether the totals begin at `at`, and not earlier. */
  async begin(at: number): Promise<boolean> {
    const added = await usageTables(this.store.db)
      .insertInto("usage_place")
      .values({ id: 1, first_at: at, summed_until: at, upgraded_at: 0 })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    return added !== undefined;
  }

  place(): Promise<TotalsPlace> {
    return usageTables(this.store.db).selectFrom("usage_place").selectAll().executeTakeFirstOrThrow();
  }

  async firstDay(): Promise<number | undefined> {
    const days = usageTables(this.store.db).selectFrom("usage_totals").select("day");
    return (await days.orderBy("day").limit(1).executeTakeFirst())?.day;
  }

  async read({ from, to, until }: Period & { until: number }): Promise<Uint8Array[]> {
    const rows = await usageTables(this.store.db)
      .selectFrom("usage_totals")
      .select("data")
      .where("day", ">=", from)
      .where("day", "<=", to)
      .where("until", "<=", until)
      .execute();
    return rows.map(({ data }) => data);
  }

  append(period: Period, rows: UsageTables["usage_totals"][], firstKeptDay: number): Promise<void> {
    return this.store.transaction(USAGE_LOCK, async (trx) => {
      const tables = usageTables(trx);
      const { numUpdatedRows } = await tables
        .updateTable("usage_place")
        .set({ summed_until: period.to })
        .where("summed_until", "=", period.from)
        .executeTakeFirst();
      if (numUpdatedRows === 0n) return;
      for (const row of rows)
        await tables
          .insertInto("usage_totals")
          .values({ ...row, data: toBuffer(row.data) })
          .execute();
      await tables.deleteFrom("usage_totals").where("day", "<", firstKeptDay).execute();
    });
  }
}
