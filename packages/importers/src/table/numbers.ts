const PLAIN = /^\+?\d{1,15}(?:[.,]\d{1,20})?(?:e[+-]?\d\d?)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.' \u00a0\u202f])\d{3}(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,20})?$/;
const THREE_DECIMALS_OR_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;

export type DecimalMark = "." | ",";

/** The mark that a table's own numbers prove, if they do. Spreadsheets that separate with commas write points. */
export function provenDecimalMark(text: string, delimiter: string): DecimalMark | undefined {
  if (delimiter === ",") return ".";
  const proven = ([".", ","] as const).filter((mark) =>
    new RegExp(
      `(?:^|[;|\\t"])(?:0[${mark}]\\d{3}|\\d[\\d${mark === "." ? "," : "."}]{0,18}[${mark}](?:\\d\\d?|\\d{5,20}))(?:[;|\\t"]|$)`,
      "m",
    ).test(text),
  );
  return proven.length === 1 ? proven[0] : undefined;
}

/** A number from 0, with a decimal point or comma and any grouping. `mark` is asked only about the likes of `1.500`. */
export function parseNumber(text: string, mark: () => DecimalMark | undefined): number | undefined {
  if (THREE_DECIMALS_OR_THOUSANDS.test(text)) {
    const decimal = mark();
    return decimal && Number(text.replace(/[.,]/, (found) => (found === decimal ? "." : "")));
  }
  const grouping = GROUPED.exec(text)?.[1];
  if (grouping === undefined && !PLAIN.test(text)) return undefined;
  return Number((grouping === undefined ? text : text.replaceAll(grouping, "")).replace(",", "."));
}
