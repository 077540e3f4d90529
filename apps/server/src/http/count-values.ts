/** In one body of JSON or YAML. */
export const MOST_VALUES = 5_500_000;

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

export function hasTooManyValues(bytes: Uint8Array): boolean {
  return bytes.length > MOST_VALUES && countValues(bytes, MOST_VALUES) > MOST_VALUES;
}
