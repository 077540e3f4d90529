import type { Locale } from "@usher/engine";
import { MEGABYTE } from "../http/large-bodies.ts";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";

export interface Size {
  bytes: number;
  values: number;
}

/** The whole policy, as compact JSON. A body may be somewhat larger, so whatever was saved can be sent again. */
export const POLICY_SIZE: Size = { bytes: 60 * MEGABYTE, values: 4_000_000 };
export const BODY_LIMIT_MB = 64;
export const BODY_SIZE: Size = { bytes: BODY_LIMIT_MB * MEGABYTE, values: 4_500_000 };

const [CONTENT, OPENER, SEPARATOR, FILLER, DASH] = [0, 1, 2, 3, 4];
const ROLES = new Uint8Array(256);
for (const [role, characters] of [
  [OPENER, "[{"],
  [SEPARATOR, ",\n\r"],
  [FILLER, "]} \t"],
  [DASH, "-"],
] as const) {
  for (const byte of Buffer.from(characters)) ROLES[byte] = role;
}

/**
 * Counts the values of JSON or YAML by their punctuation, and stops past `most`. Parsing builds an object for each,
 * so this comes first. Punctuation inside text counts too.
 */
export function countValues(bytes: Uint8Array, most: number = Infinity): number {
  let count = 0;
  let last = SEPARATOR;
  for (let index = 0; index < bytes.length && count <= most; index++) {
    const role = ROLES[bytes[index] as number] as number;
    if (role === FILLER) continue;
    const endsValue = role === SEPARATOR && (last === CONTENT || last === DASH);
    if (role === OPENER || endsValue || (role === DASH && last === DASH)) count++;
    last = role;
  }
  return count;
}

export function fitsInBody(bytes: Uint8Array): boolean {
  return bytes.length <= BODY_SIZE.bytes && countValues(bytes, BODY_SIZE.values) <= BODY_SIZE.values;
}

export function requireFitsInBody(bytes: Uint8Array, locale: Locale): void {
  if (!fitsInBody(bytes)) throw new Problem(413, "TooLarge", messages[locale].tooManyValues(BODY_SIZE.values));
}
