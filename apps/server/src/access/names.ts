export const MAX_NAME_LENGTH = 100;

/** History shows a token as `token:<name>`. A person's name has no colon, so it cannot pass for one. */
const FORBIDDEN = /[:\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;

export function toAccountName(text: string): string {
  return text.slice(0, MAX_NAME_LENGTH).replaceAll(FORBIDDEN, "_");
}

/** History could not tell apart names that differ only in case or width. */
export function isSameName(a: string, b: string): boolean {
  return a.normalize("NFKC").toLowerCase() === b.normalize("NFKC").toLowerCase();
}

export function isAccountName(text: string): boolean {
  return toAccountName(text) === text;
}
