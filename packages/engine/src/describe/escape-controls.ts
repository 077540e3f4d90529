/** All but tabs and line ends. */
const CONTROLS = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/**
 * Spells out the characters that would drive a terminal, or make text read otherwise than it is. The spelling is
 * JSON's, so JSON still holds the same value.
 */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
