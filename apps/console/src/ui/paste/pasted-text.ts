/** A spreadsheet copies with tabs, and its cells may hold any of the others. */
const SEPARATORS = ["\t", ";", ",", "、", "，"];

export function splitLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

export function separatorIn(text: string): string | undefined {
  return SEPARATORS.find((separator) => text.includes(separator));
}
