const STAR = 42;
const QUESTION_MARK = 63;
const NOT_ASCII = /[\u0080-\uffff]/;

/** Folds a character at a time, so that `?` still stands for one character and a final sigma is a sigma. */
export function foldCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return Array.from(text, (character) => {
    const folded = [character.toUpperCase().toLowerCase(), character.toLowerCase()];
    return folded.find(({ length }) => length === character.length) ?? character;
  }).join("");
}

/**
 * Matches the whole value against `*` and `?`; both come case-folded.
 * Only the latest star is ever retried, which bounds the work by pattern length × value length.
 */
export function matchesFolded(pattern: string, value: string): boolean {
  let inPattern = 0;
  let inValue = 0;
  let afterStar = -1;
  let starEnd = 0;
  while (inValue < value.length) {
    const wanted = inPattern < pattern.length ? pattern.charCodeAt(inPattern) : -1;
    if (wanted === STAR) {
      afterStar = ++inPattern;
      if (afterStar === pattern.length) return true;
      starEnd = inValue;
    } else if (wanted === QUESTION_MARK) {
      inPattern++;
      inValue += (value.codePointAt(inValue) as number) > 0xffff ? 2 : 1;
    } else if (wanted === value.charCodeAt(inValue)) {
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
