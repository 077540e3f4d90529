import { listsUsedBy, type PolicySet } from "@usher/engine";
import { paced } from "../http/pace.ts";

export interface ListUser {
  kind: "rule" | "reservation";
  id: string;
}

/** The rules and reservations that read each named list, by its id. */
export async function usersByList(set: PolicySet): Promise<Map<string, ListUser[]>> {
  const users = new Map<string, ListUser[]>();
  for (const kind of ["rule", "reservation"] as const) {
    for await (const document of paced<PolicySet["rules" | "reservations"][number]>(set[`${kind}s`])) {
      for (const list of listsUsedBy(document)) {
        const known = users.get(list) ?? [];
        known.push({ kind, id: document.id });
        users.set(list, known);
      }
    }
  }
  return users;
}
