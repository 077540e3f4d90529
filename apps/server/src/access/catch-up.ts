import { sql } from "kysely";
import { sharedCall } from "../http/shared-call.ts";
import type { AccessDeps } from "./service.ts";

export interface CatchUpDeps extends AccessDeps {
  policy: { current(): { revision: number }; refresh(): Promise<void> };
}

/** Which policy and which tokens the store has. */
export interface Versions {
  policy: number;
  tokens: string;
}

/** For PostgreSQL. It gives one row of `Versions`. */
export const VERSIONS_QUERY = `select
  (select coalesce(max(revision), 0) from revisions) as policy,
  (select coalesce(string_agg(id, ',' order by id), '') from api_tokens) as tokens`;

export async function catchUpTo({ access, policy }: CatchUpDeps, latest: Versions): Promise<void> {
  if (latest.tokens !== access.tokens.loadedIds) await access.tokens.reload();
  if (latest.policy !== policy.current().revision) await policy.refresh();
}

/**
 * Another instance's notice can arrive after its answer has, so a request first asks the database what is current.
 * Those that arrive together share one query. Undefined where the store has only this instance.
 */
export function catchUpWithOthers(deps: CatchUpDeps): (() => Promise<void>) | undefined {
  const { db, dialect } = deps.store;
  if (dialect === "sqlite") return undefined;
  const query = sql.raw<Versions>(VERSIONS_QUERY).compile(db);
  return sharedCall(async () => catchUpTo(deps, (await db.executeQuery(query)).rows[0] as Versions));
}
