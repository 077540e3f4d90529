import type { Reservation, Rule } from "@usher/engine";
import { ifMatch, policyApi } from "../../api/policy.ts";
import type { ListItem } from "./list-items.ts";

const rules = policyApi.rules["router-admission"];
const { reservations } = policyApi;

export function putEnabled({ kind, document, meta }: ListItem, enabled: boolean, override?: string): Promise<unknown> {
  const input = { param: { id: document.id }, query: { override } };
  return kind === "rule"
    ? rules[":id"].$put({ ...input, json: { ...(document as Rule), enabled } }, ifMatch(meta.etag))
    : reservations[":id"].$put({ ...input, json: { ...(document as Reservation), enabled } }, ifMatch(meta.etag));
}

export function deleteItem({ kind, document, meta }: ListItem, override?: string): Promise<unknown> {
  const collection = kind === "rule" ? rules : reservations;
  return collection[":id"].$delete({ param: { id: document.id }, query: { override } }, ifMatch(meta.etag));
}

export function createItem(item: ListItem, override?: string): Promise<unknown> {
  const query = { override };
  return item.kind === "rule"
    ? rules.$post({ query, json: item.document })
    : reservations.$post({ query, json: item.document });
}
