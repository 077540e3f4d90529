const PLAIN = /^\+?\d{1,15}(?:[.,]\d{1,20})?(?:e[+-]?\d\d?)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.' \u00a0\u202f])\d{3}(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,20})?$/;
const THREE_DECIMALS_OR_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * A number from 0, with a decimal point or comma and any grouping of thousands. Spreadsheets that separate values with
 * commas write decimal points; in other files nothing tells what `1.500` is, so it is not read.
 */
export function parseNumber(text: string, delimiter: string): number | undefined {
  if (THREE_DECIMALS_OR_THOUSANDS.test(text)) return delimiter === "," ? Number(text.replace(",", "")) : undefined;
  const grouping = GROUPED.exec(text)?.[1];
  if (grouping === undefined && !PLAIN.test(text)) return undefined;
  return Number((grouping === undefined ? text : text.replaceAll(grouping, "")).replace(",", "."));
}
