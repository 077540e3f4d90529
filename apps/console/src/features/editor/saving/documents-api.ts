import type { Reservation, Rule } from "@usher/engine";
import { ApiError } from "../../../api/api-error.ts";
import { ifMatch, policyApi } from "../../../api/policy.ts";
import type { Kind } from "../draft/draft.ts";
import type { Saveable } from "../review/review.ts";

/** The stored version that a save replaces. */
export interface Version {
  id: string;
  etag: string;
}

export interface Stored {
  document: Saveable;
  etag: string;
}

const collections = { rule: policyApi.rules["router-admission"], reservation: policyApi.reservations };

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.code === "NotFound";
}

async function storedIn(response: Pick<Response, "json" | "headers">): Promise<Stored> {
  return { document: await response.json(), etag: response.headers.get("ETag") ?? "" };
}

export async function loadDocument(kind: Kind, id: string): Promise<Stored | undefined> {
  try {
    return await storedIn(await collections[kind][":id"].$get({ param: { id: encodeURIComponent(id) } }));
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}

export async function saveDocument(
  kind: Kind,
  document: Saveable,
  replaces: Version | undefined,
  override?: string,
): Promise<Stored> {
  // The caller has validated the document as its kind, which the two clients' types cannot see.
  const json = document as Rule & Reservation;
  const collection = collections[kind];
  if (replaces === undefined) return storedIn(await collection.$post({ json, query: { override } }));
  const query = { override, rename: document.id === replaces.id ? undefined : "true" };
  return storedIn(await collection[":id"].$put({ param: { id: replaces.id }, json, query }, ifMatch(replaces.etag)));
}
