import type { RequestFact } from "../catalog/facts.ts";
import { endHash } from "./pattern.ts";
import type { RequestFacts } from "./request-facts.ts";

export type Key = string | number;

/**
 * One way to look a request up: by the whole of a fact, by its first `size` characters (its last, if negative),
 * or by the block of `size` IPv4 addresses that it comes from.
 */
export interface Probe {
  kind: "whole" | "end" | "block";
  read: RequestFact["read"];
  size: number;
}

export function isSameProbe(a: Probe, b: Probe): boolean {
  return a.kind === b.kind && a.read === b.read && a.size === b.size;
}

export function keysFor({ kind, read, size }: Probe, facts: RequestFacts): Key | readonly Key[] {
  if (kind === "whole") return read(facts) as Key | readonly Key[];
  if (kind === "end") return endHash(read(facts) as string, size);
  const address = facts.address();
  return typeof address === "number" ? Math.floor(address / size) : -1;
}
