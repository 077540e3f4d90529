const STAR = 42;
const QUESTION_MARK = 63;
const LAST_ASCII = 127;
const NOT_ASCII = /[\u0080-\uffff]/;

/** Folds a character at a time, so that `?` still stands for one character and a final sigma is a sigma. */
export function foldCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return Array.from(text, (character) => {
    const folded = [character.toUpperCase().toLowerCase(), character.toLowerCase()];
    return folded.find(({ length }) => length === character.length) ?? character;
  }).join("");
}

/** Nearly every name is ASCII, which can be folded as it is read, with no copy. */
function foldAscii(code: number): number {
  return code >= 65 && code <= 90 ? code + 32 : code;
}

/** Each length of a pattern's start or end costs a look-up, so their number is bounded. */
const MAX_END = 12;

/** How many characters of a pattern's start are fixed, or if none are, of its end, as a negative number. */
export function fixedEnd(pattern: string): number {
  const literals = pattern.split(/[*?]/).map(({ length }) => Math.min(length, MAX_END));
  // The end serves only where there is no start, since many hosts share one domain.
  return (literals[0] as number) || -(literals.at(-1) as number) || 0;
}

/** The same for all texts whose first `size` characters, or last if it is negative, differ only in case. */
export function endHash(text: string, size: number, isFolded = false): number {
  const until = size < 0 ? text.length : Math.min(size, text.length);
  let hash = 0;
  for (let place = size < 0 ? Math.max(0, until + size) : 0; place < until; place++) {
    const code = text.charCodeAt(place);
    if (code > LAST_ASCII && !isFolded) return endHash(foldCase(text), size, true);
    hash = (Math.imul(hash, 31) + foldAscii(code)) & 0x3fff_ffff;
  }
  return hash;
}

/**
 * Matches the whole value, in any case, against a case-folded pattern of `*` and `?`.
 * Only the latest star is ever retried, which bounds the work by pattern length × value length.
 */
export function matchesFolded(pattern: string, value: string, isValueFolded = false): boolean {
  let inPattern = 0;
  let inValue = 0;
  let afterStar = -1;
  let starEnd = 0;
  while (inValue < value.length) {
    const wanted = inPattern < pattern.length ? pattern.charCodeAt(inPattern) : -1;
    const code = value.charCodeAt(inValue);
    if (code > LAST_ASCII && !isValueFolded) return matchesFolded(pattern, foldCase(value), true);
    if (wanted === STAR) {
      afterStar = ++inPattern;
      if (afterStar === pattern.length) return true;
      starEnd = inValue;
    } else if (wanted === QUESTION_MARK) {
      inPattern++;
      inValue += (value.codePointAt(inValue) as number) > 0xffff ? 2 : 1;
    } else if (wanted === foldAscii(code)) {
      inPattern++;
      inValue++;
    } else if (afterStar < 0) {
      return false;
    } else {
      inPattern = afterStar;
      inValue = ++starEnd;
    }
  }
  while (inPattern < pattern.length && pattern.charCodeAt(inPattern) === STAR) inPattern++;
  return inPattern === pattern.length;
}
