import { queryOptions } from "@tanstack/react-query";
import type { Check } from "@usher/server/policy/check.ts";
import { json } from "../../api/client.ts";
import { ifMatch, policyApi } from "../../api/policy.ts";
import { queryClient } from "../../api/query-client.ts";

const api = policyApi.checks;

interface Saved {
  id: string;
  etag: string;
}

export const checksQuery = queryOptions({ queryKey: ["policy", "checks"], queryFn: () => json(api.$get()) });

function thenReload(write: Promise<unknown>): Promise<unknown> {
  return write.finally(() => queryClient.invalidateQueries(checksQuery));
}

export function saveCheck(check: Check, replaces?: Saved): Promise<unknown> {
  if (!replaces) return thenReload(api.$post({ json: check, query: {} }));
  const { id, etag } = replaces;
  return thenReload(api[":id"].$put({ param: { id }, json: check, query: { rename: "true" } }, ifMatch(etag)));
}

export function deleteCheck({ id, etag }: Saved): Promise<unknown> {
  return thenReload(api[":id"].$delete({ param: { id }, query: {} }, ifMatch(etag)));
}
