import type { RequestFact } from "../catalog/facts.ts";
import type { ListMatcher } from "./list-matcher.ts";
import { endHash } from "./pattern.ts";
import type { RequestFacts } from "./request-facts.ts";

export type Key = string | number;

/**
 * One way to look a request up: by the whole of a fact, by its first `size` characters (its last, if negative),
 * by the block of `size` IPv4 addresses that it comes from, or by whether the fact or the address is in a named list.
 */
export interface Probe {
  kind: "whole" | "end" | "block" | "listed" | "listedAddress";
  read: RequestFact["read"];
  size: number;
  matcher?: ListMatcher;
}

export function isSameProbe(a: Probe, b: Probe): boolean {
  return a.kind === b.kind && a.read === b.read && a.size === b.size && a.matcher === b.matcher;
}

export function keysFor({ kind, read, size, matcher }: Probe, facts: RequestFacts): Key | readonly Key[] {
  if (kind === "whole") return read(facts) as Key | readonly Key[];
  if (kind === "end") return endHash(read(facts) as string, size);
  if (matcher !== undefined) return Number(matcher(kind === "listed" ? read(facts) : facts.address()));
  const address = facts.address();
  return typeof address === "number" ? Math.floor(address / size) : -1;
}
