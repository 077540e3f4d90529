import type { RequestFacts } from "./request-facts.ts";

export type Key = string | number;

/**
 * One way to look a request up: by the whole of a fact, by its first `size` characters,
 * or by the block of `size` IPv4 addresses that it comes from.
 */
export interface Probe {
  kind: "whole" | "prefix" | "block";
  slot: number;
  size: number;
}

export function isSameProbe(a: Probe, b: Probe): boolean {
  return a.kind === b.kind && a.slot === b.slot && a.size === b.size;
}

export function keysFor({ kind, slot, size }: Probe, facts: RequestFacts): Key | readonly Key[] {
  if (kind === "whole") return facts.value(slot) as Key | readonly Key[];
  if (kind === "prefix") return facts.folded(slot).slice(0, size);
  const address = facts.address();
  return typeof address === "number" ? Math.floor(address / size) : -1;
}
