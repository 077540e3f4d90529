import type { UseQueryOptions } from "@tanstack/react-query";
import { reservationsQuery, rulesQuery } from "../../../../api/policy.ts";
import { queryClient } from "../../../../api/query-client.ts";
import { loadFromBase, loadProposed } from "../../draft/base.ts";
import type { Seen } from "../../draft/edits.ts";
import type { Kind, Saveable } from "../model/rule-draft.ts";

/** Null if there is none. */
export function storedQuery(kind: Kind, id: string, proposalId?: string): UseQueryOptions<Seen<Saveable> | null> {
  return {
    queryKey: ["editor", "stored", kind, id, proposalId],
    queryFn: async () => (await loadFromBase(kind, id, await loadProposed(proposalId))) as Seen<Saveable> | null,
    refetchOnMount: false,
  };
}

export function idsQuery(kind: Kind, proposalId?: string): UseQueryOptions<string[]> {
  return {
    queryKey: ["editor", "ids", kind, proposalId],
    queryFn: async () => {
      const [{ meta }, proposed] = await Promise.all([
        kind === "rule" ? queryClient.fetchQuery(rulesQuery) : queryClient.fetchQuery(reservationsQuery),
        loadProposed(proposalId),
      ]);
      const ids = new Set(meta.map(({ id }) => id));
      for (const edit of proposed) if (edit.kind === kind) ids[edit.value ? "add" : "delete"](edit.id);
      return [...ids];
    },
    gcTime: 0,
  };
}
