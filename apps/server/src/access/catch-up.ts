import { sql } from "kysely";
import { sharedCall } from "../http/shared-call.ts";
import type { AccessDeps } from "./service.ts";

export interface CatchUpDeps extends AccessDeps {
  policy: { current(): { revision: number }; refresh(): Promise<void> };
}

/**
 * Another instance's notice can arrive after its answer has, so each request first asks the database what is current.
 * Those that arrive together share one query. Undefined where the store has only this instance.
 */
export function catchUpWithOthers({ store, access, policy }: CatchUpDeps): (() => Promise<void>) | undefined {
  if (store.dialect === "sqlite") return undefined;
  const query = sql<{ revision: number; tokens: string }>`select
    (select coalesce(max(revision), 0) from revisions) as revision,
    (select coalesce(string_agg(id, ',' order by id), '') from api_tokens) as tokens`.compile(store.db);
  return sharedCall(async () => {
    const [latest] = (await store.db.executeQuery(query)).rows;
    if (latest?.tokens !== access.tokens.loadedIds) await access.tokens.reload();
    if (latest?.revision !== policy.current().revision) await policy.refresh();
  });
}
