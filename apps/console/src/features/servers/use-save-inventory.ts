import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { ifMatch, invalidatePolicy, policyApi, poolsQuery } from "../../api/policy.ts";
import { queryClient } from "../../api/query-client.ts";
import { currentLocale } from "../../i18n/locale.ts";
import { dropEdits } from "./edits-store.ts";
import { blocksSaving, type Edits, entriesOf, type PoolEntry } from "./inventory-edits.ts";

/** Lays the edits over the latest inventory and saves it, unless it answers with a pool that stands in the way. */
async function saveInventory(edits: Edits): Promise<PoolEntry | null> {
  const latest = await queryClient.fetchQuery(poolsQuery);
  const entries = entriesOf(latest.pools, edits, currentLocale());
  const obstacle = entries.find(blocksSaving);
  if (obstacle) return obstacle;

  const response = await policyApi.pools.$put(
    { json: { pools: entries.flatMap(({ pool }) => pool ?? []) } },
    ifMatch(latest.etag),
  );
  queryClient.setQueryData(poolsQuery.queryKey, {
    ...(await response.json()),
    etag: response.headers.get("ETag") ?? "",
  });
  dropEdits(edits);
  void invalidatePolicy();
  return null;
}

export function useSaveInventory(): UseMutationResult<PoolEntry | null, Error, Edits> {
  return useMutation({ mutationFn: saveInventory });
}
