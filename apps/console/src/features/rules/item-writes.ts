import type { Reservation, Rule } from "@usher/engine";
import { ifMatch, policyApi, reservationsQuery, rulesQuery } from "../../api/policy.ts";
import { queryClient } from "../../api/query-client.ts";
import type { ListItem } from "./list-items.ts";

const rules = policyApi.rules["router-admission"];
const { reservations } = policyApi;

function replaced<Item extends { id: string }>(items: Item[], saved: Item): Item[] {
  return items.map((item) => (item.id === saved.id ? saved : item));
}

/** Also switches it in the list as loaded, since thousands of rules are slow to load again. */
export async function putEnabled(
  { kind, document, meta }: ListItem,
  enabled: boolean,
  override?: string,
): Promise<unknown> {
  const input = { param: { id: document.id }, query: { override } };
  const answer = await (kind === "rule"
    ? rules[":id"].$put({ ...input, json: { ...(document as Rule), enabled } }, ifMatch(meta.etag))
    : reservations[":id"].$put({ ...input, json: { ...(document as Reservation), enabled } }, ifMatch(meta.etag)));
  const etag = answer.headers.get("ETag") ?? "";
  if (kind === "rule") {
    queryClient.setQueryData(
      rulesQuery.queryKey,
      (list) =>
        list && {
          ...list,
          rules: replaced(list.rules, { ...document, enabled }),
          meta: replaced(list.meta, { ...meta, etag }),
        },
    );
  } else {
    queryClient.setQueryData(
      reservationsQuery.queryKey,
      (list) =>
        list && {
          ...list,
          reservations: replaced(list.reservations, { ...document, enabled }),
          meta: replaced(list.meta, { ...meta, etag }),
        },
    );
  }
  return answer;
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
