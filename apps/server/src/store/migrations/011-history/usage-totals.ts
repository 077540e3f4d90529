import { serialize } from "node:v8";
import { gzipSync } from "node:zlib";
import type { Kysely } from "kysely";
import type { Database, Dialect } from "../../store.ts";
import { key, required } from "../columns.ts";

type Tables = {
  usage_days: { day: number; line: string };
  usage_totals: { day: number; until: number; data: Buffer };
  usage_place: { id: number; first_at: number; summed_until: number; upgraded_at: number };
  live_journal: { seq: number; at: number; transient: number };
  live_followers: { name: string; seq: number };
};

interface OldLine {
  names: Record<"project" | "user" | "pool" | "server", string>;
  totals: Record<string, number>;
  hours: number[];
}

/** By the number of each measure, the old total that it takes. From 32 on come the hours. */
const OLD_TOTALS = {
  0: "jobs",
  1: "waited",
  2: "unserved",
  3: "denied",
  6: "jobs",
  7: "waitMs",
  8: "maxWaitMs",
  9: "seatMs",
  11: "unusedSeatMs",
  12: "cost",
};
const FIRST_HOUR = 32;

/** Format 10 knew neither groups nor how full a pool was. */
function packDay(day: number, lines: OldLine[]): Buffer {
  const codes = new Map([["", 0]]);
  const column = (name: keyof OldLine["names"]): Uint32Array =>
    Uint32Array.from(lines, ({ names }) => codes.get(names[name]) ?? codes.set(names[name], codes.size).size - 1);
  const names = { project: column("project"), user: column("user"), pool: column("pool"), server: column("server") };
  const cells: [measure: number, value: number][] = [];
  const cellEnds = Uint32Array.from(lines, ({ totals, hours }) => {
    for (const [measure, name] of Object.entries(OLD_TOTALS))
      if (totals[name]) cells.push([Number(measure), totals[name]]);
    for (const [hour, seatMs] of hours.entries()) if (seatMs) cells.push([FIRST_HOUR + hour, seatMs]);
    return cells.length;
  });
  return gzipSync(
    serialize({
      day,
      ...names,
      texts: [...codes.keys()],
      groupLists: [[0]],
      groups: new Uint32Array(lines.length),
      repeats: new Uint8Array(lines.length),
      cellEnds,
      measures: Uint8Array.from(cells, ([measure]) => measure),
      values: Float64Array.from(cells, ([, value]) => value),
      pools: [],
    }),
  );
}

/** The last instant of the journal that the old totals have. Undefined in a store where nothing has happened. */
async function countedUntil(db: Kysely<Tables>): Promise<number | undefined> {
  const place = await db.selectFrom("live_followers").select("seq").where("name", "=", "usage").executeTakeFirst();
  const journal = db.selectFrom("live_journal").select("at").limit(1);
  const uncounted = journal.where("seq", ">", place?.seq ?? 0).where("transient", "=", 0);
  const next = await uncounted.orderBy("seq").executeTakeFirst();
  if (next) return next.at - 1;
  const last = await journal.orderBy("seq", "desc").executeTakeFirst();
  return last?.at ?? (place && Date.now());
}

/** A day's totals become one row. It must run before the journal is converted. */
export async function up(database: Database, dialect: Dialect): Promise<void> {
  const db = database.withTables<Tables>();
  await db.schema
    .createTable("usage_totals")
    .addColumn("day", "integer", required)
    .addColumn("until", "bigint", required)
    .addColumn("data", dialect === "postgres" ? "bytea" : "blob", required)
    .addPrimaryKeyConstraint("usage_totals_key", ["day", "until"])
    .execute();
  await db.schema
    .createTable("usage_place")
    .addColumn("id", "integer", key)
    .addColumn("first_at", "bigint", required)
    .addColumn("summed_until", "bigint", required)
    .addColumn("upgraded_at", "bigint", required)
    .execute();

  for (const { day } of await db.selectFrom("usage_days").select("day").distinct().execute()) {
    const rows = await db.selectFrom("usage_days").select("line").where("day", "=", day).execute();
    const data = packDay(
      day,
      rows.map(({ line }) => JSON.parse(line)),
    );
    await db.insertInto("usage_totals").values({ day, until: 0, data }).execute();
  }
  await db.schema.dropTable("usage_days").execute();
  const upgradedAt = await countedUntil(db);
  if (upgradedAt !== undefined) {
    await db
      .insertInto("usage_place")
      .values({ id: 1, first_at: 0, summed_until: 0, upgraded_at: upgradedAt })
      .execute();
  }
}
