import { hash } from "node:crypto";
import type { Kysely } from "kysely";
import type { Translated } from "../live/poll.ts";
import type { Database } from "../store/store.ts";
import { type Code, type ItemName, keyOf } from "./item.ts";

export const ATTENTION_LOCK = "attention";

export type Tables = {
  /** The items that have been announced, and have not gone. */
  attention_items: {
    id: string;
    code: Code;
    noticed_at: number;
    snoozed_until: number | null;
    snoozed_by: string | null;
    item: string;
  };
  /** What the webhook has yet to take. `due_at` is by the machine's clock. */
  attention_outbox: { position: number; id: string; item_id: string; tries: number; due_at: number; body: string };
};

/** An item as it was announced. */
export interface Announced extends ItemName {
  since: number;
  path: string;
  text: Translated;
  /** The members that it had when it was last snoozed. */
  snoozedFor?: string[];
}

export interface Noticed extends Announced {
  noticedAt: number;
  snooze?: { until: number; by: string };
}

export function tables(db: Database): Kysely<Tables> {
  return db.withTables<Tables>();
}

/** A subject can be too long for an index. */
export function rowId(name: ItemName): string {
  return hash("sha256", keyOf(name), "base64url");
}

/** By `keyOf`. */
export async function readNoticed(db: Database, codes: readonly Code[]): Promise<Map<string, Noticed>> {
  const rows = await tables(db).selectFrom("attention_items").selectAll().where("code", "in", codes).execute();
  return new Map(
    rows.map(({ item, noticed_at: noticedAt, snoozed_until: until, snoozed_by: by }) => {
      const announced: Announced = JSON.parse(item);
      return [
        keyOf(announced),
        { ...announced, noticedAt, snooze: until === null ? undefined : { until, by: by ?? "" } },
      ];
    }),
  );
}

/** False if another instance was first. */
export async function addNoticed(db: Database, item: Announced, now: number): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await tables(db)
    .insertInto("attention_items")
    .values({ id: rowId(item), code: item.code, noticed_at: now, item: JSON.stringify(item) })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirst();
  return numInsertedOrUpdatedRows === 1n;
}

/** False if another instance was first. */
export async function removeNoticed(db: Database, item: Noticed): Promise<boolean> {
  const { numDeletedRows } = await tables(db)
    .deleteFrom("attention_items")
    .where("id", "=", rowId(item))
    .where("noticed_at", "=", item.noticedAt)
    .executeTakeFirst();
  return numDeletedRows === 1n;
}

/** False if there is no such item. */
export async function saveSnooze(db: Database, item: Announced, snooze: Noticed["snooze"]): Promise<boolean> {
  const { numUpdatedRows } = await tables(db)
    .updateTable("attention_items")
    .set({ snoozed_until: snooze?.until ?? null, snoozed_by: snooze?.by ?? null, item: JSON.stringify(item) })
    .where("id", "=", rowId(item))
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}

/** False if another instance was first, or if it has been snoozed anew. */
export async function endSnooze(db: Database, item: Announced, until: number): Promise<boolean> {
  const { numUpdatedRows } = await tables(db)
    .updateTable("attention_items")
    .set({ snoozed_until: null, snoozed_by: null, item: JSON.stringify(item) })
    .where("id", "=", rowId(item))
    .where("snoozed_until", "=", until)
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}
