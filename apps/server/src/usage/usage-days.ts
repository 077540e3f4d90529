import { createHash } from "node:crypto";
import { type DailyLine, type DailyUsage, mergeLines } from "@usher/advice";
import type { StoreTransaction } from "../store/store.ts";
import { inStatements, usageTables } from "./tables.ts";

/** Adds to the stored lines. The journal's follower keeps other writers out meanwhile. */
export async function storeUsage(trx: StoreTransaction, { lines }: DailyUsage): Promise<void> {
  const digests = Array.from(
    lines,
    ([name, line]) => [createHash("sha256").update(name).digest("base64url"), line] as const,
  );
  for (const some of inStatements(digests)) {
    const byKey = new Map(some);
    const stored = await usageTables(trx)
      .selectFrom("usage_days")
      .select(["key", "line"])
      .where("day", "in", [...new Set(some.map(([, { day }]) => day))])
      .where("key", "in", [...byKey.keys()])
      .execute();
    for (const { key, line } of stored) mergeLines(byKey.get(key) as DailyLine, JSON.parse(line));
    await usageTables(trx)
      .insertInto("usage_days")
      .values(some.map(([key, line]) => ({ day: line.day, key, line: JSON.stringify(line) })))
      .onConflict((conflict) =>
        conflict.columns(["day", "key"]).doUpdateSet(({ ref }) => ({ line: ref("excluded.line") })),
      )
      .execute();
  }
}
