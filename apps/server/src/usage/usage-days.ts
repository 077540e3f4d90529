import { createHash } from "node:crypto";
import { type DailyLine, type DailyUsage, mergeLines } from "@usher/advice";
import type { StoreTransaction } from "../store/store.ts";
import { inStatements, usageTables } from "./tables.ts";

type KeyedLine = [key: string, line: DailyLine];

async function addLines(trx: StoreTransaction, day: number, lines: KeyedLine[]): Promise<void> {
  const byKey = new Map(lines);
  const stored = await usageTables(trx)
    .selectFrom("usage_days")
    .select(["key", "line"])
    .where("day", "=", day)
    .where("key", "in", [...byKey.keys()])
    .execute();
  for (const { key, line } of stored) mergeLines(byKey.get(key) as DailyLine, JSON.parse(line));
  await usageTables(trx)
    .insertInto("usage_days")
    .values(lines.map(([key, line]) => ({ day, key, line: JSON.stringify(line) })))
    .onConflict((conflict) =>
      conflict.columns(["day", "key"]).doUpdateSet(({ ref }) => ({ line: ref("excluded.line") })),
    )
    .execute();
}

/** Adds to the stored lines. The journal's follower keeps other writers out meanwhile. */
export async function storeUsage(trx: StoreTransaction, { lines }: DailyUsage): Promise<void> {
  const byDay = new Map<number, KeyedLine[]>();
  for (const [name, line] of lines) {
    const ofDay = byDay.get(line.day) ?? [];
    ofDay.push([createHash("sha256").update(name).digest("base64url"), line]);
    byDay.set(line.day, ofDay);
  }
  for (const [day, ofDay] of byDay) for (const some of inStatements(ofDay)) await addLines(trx, day, some);
}
