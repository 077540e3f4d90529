import { importedPrefix } from "@usher/importers/options";
import { sql } from "kysely";
import { revisionTables } from "../policy/revision-tables.ts";
import type { Database } from "../store/store.ts";

const KINDS = ["rule", "reservation", "list"] as const;

/** As JSON, for the worker to parse. */
export interface StoredPast {
  versions: { kind: string; id: string; json: string | null }[];
  deleted: { kind: string; id: string }[];
}

/** The earlier versions of what a vendor's options file was imported as, and the ids of all that has been deleted. */
export async function readPast(
  db: Database,
  { vendor, revision }: { vendor: string; revision: number },
): Promise<StoredPast> {
  const prefix = importedPrefix(vendor);
  const changes = revisionTables(db)
    .selectFrom("revision_changes")
    .select(["kind", "item_id as id"])
    .distinct()
    .where("kind", "in", KINDS)
    .where("revision", "<=", revision);
  return {
    versions: await changes
      .select("before_json as json")
      .where(sql`substr(item_id, 1, ${sql.lit(prefix.length)})`, "=", prefix)
      .execute(),
    deleted: await changes.where("after_json", "is", null).execute(),
  };
}
