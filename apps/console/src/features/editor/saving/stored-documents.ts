import type { UseQueryOptions } from "@tanstack/react-query";
import { hasStatus } from "../../../api/api-error.ts";
import { policyApi, reservationsQuery, rulesQuery } from "../../../api/policy.ts";
import { queryClient } from "../../../api/query-client.ts";
import type { Seen } from "../../draft/edits.ts";
import type { Kind, Saveable } from "../model/rule-draft.ts";

const collections = { rule: policyApi.rules["router-admission"], reservation: policyApi.reservations };

async function loadDocument(kind: Kind, id: string): Promise<Seen<Saveable> | null> {
  try {
    const response = await collections[kind][":id"].$get({ param: { id: encodeURIComponent(id) } });
    // A proxy that compresses makes the tag weak.
    return { document: await response.json(), version: Number(response.headers.get("ETag")?.match(/\d+/)) };
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}

/** Null if there is none. */
export function storedQuery(kind: Kind, id: string): UseQueryOptions<Seen<Saveable> | null> {
  return { queryKey: ["editor", "stored", kind, id], queryFn: () => loadDocument(kind, id), refetchOnMount: false };
}

export function idsQuery(kind: Kind): UseQueryOptions<string[]> {
  return {
    queryKey: ["editor", "ids", kind],
    queryFn: async () => {
      const { meta } = await (kind === "rule"
        ? queryClient.fetchQuery(rulesQuery)
        : queryClient.fetchQuery(reservationsQuery));
      return meta.map(({ id }) => id);
    },
    gcTime: 0,
  };
}
