import { sql } from "kysely";
import { lockStatement } from "./postgres.ts";
import type { Store, StoreTransaction } from "./store.ts";

/** Whoever writes to the journal or replaces the snapshot, holds it. */
export const JOURNAL_LOCK = "live";

/**
 * Makes a change of the rules or the tokens commit between two live commits. What a live commit reads as it takes its
 * lock then stays true, even for calls that reach it later. Admissions wait from here on, so call it last.
 */
export async function betweenLiveCommits({ dialect }: Store, trx: StoreTransaction): Promise<void> {
  if (dialect === "postgres") await sql.raw(lockStatement(JOURNAL_LOCK)).execute(trx);
}
