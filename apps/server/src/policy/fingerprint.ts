import { hash } from "node:crypto";
import { itemsOf, KINDS, type PolicySet } from "./policy-set.ts";

export const FINGERPRINT = /^sha256-[0-9a-f]{32}$/;

const digests = new WeakMap<object, string>();

/** Kept for each document and each section, so that after a write only what changed is hashed again. */
function digestOf(part: object, text: () => string): string {
  const digest = digests.get(part) ?? hash("sha256", text(), "base64url");
  digests.set(part, digest);
  return digest;
}

export function digestOfSection(items: readonly object[]): string {
  return digestOf(items, () => items.map((item) => digestOf(item, () => JSON.stringify(item))).join());
}

/** Names a set by its content: two stores that hold the same set agree on it, whatever their histories. */
export function fingerprintOf(set: PolicySet): string {
  const sections = KINDS.map((kind) => digestOfSection(itemsOf(set, kind)));
  return `sha256-${hash("sha256", sections.join()).slice(0, 32)}`;
}
