import type { NavigateOptions } from "@tanstack/react-router";
import { normaliseTarget, poolLabel } from "@usher/engine";
import type { Found } from "../../api/find.ts";
import { poolAddress } from "../../ui/pool-link.tsx";

/** A user, or one job of theirs. */
export interface Person {
  user: string;
  job?: string;
}

/** It leads to a page, or opens in the dialog. */
export type Result = { name: string; note?: string } & ({ page: NavigateOptions } | { person: Person });

interface ResultGroup {
  kind: keyof Found;
  results: Result[];
  more: boolean;
}

function editorOf(kind: "rules" | "reservations" | "lists"): (document: Found["rules"]["items"][number]) => Result {
  return ({ id, description }) => ({ name: id, note: description, page: { to: `/${kind}/edit/$id`, params: { id } } });
}

/** A group whose first name is just what was typed comes first, so that Enter opens it. */
export function groupResults(found: Found, search: string): ResultGroup[] {
  function group<Kind extends keyof Found>(
    kind: Kind,
    show: (item: Found[Kind]["items"][number]) => Result,
  ): ResultGroup {
    return { kind, results: found[kind].items.map(show), more: found[kind].more };
  }
  function exactness({ results }: ResultGroup): number {
    const name = results[0]?.name;
    return Number(name === search) + Number(name?.toLowerCase() === normaliseTarget(search).toLowerCase());
  }
  return [
    group("pools", (pool) => ({ name: poolLabel(pool), page: poolAddress(pool) })),
    group("users", (user) => ({ name: user, person: { user } })),
    group("rules", editorOf("rules")),
    group("reservations", editorOf("reservations")),
    group("lists", editorOf("lists")),
    group("servers", (address) => ({ name: address, page: { to: "/live", search: { q: address } } })),
    group("jobs", ({ id, user, scheduler }) => ({
      name: id,
      note: `${user} · ${scheduler}`,
      person: { user, job: id },
    })),
  ]
    .filter(({ results }) => results.length > 0)
    .sort((a, b) => exactness(b) - exactness(a));
}
