const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)$/;

/** A number as people type it, in full-width digits too. Blank is null, never 0; anything else is NaN. */
export function parseNumber(typed: string): number | null {
  // A Japanese input method gives 。 for the point and ー or − for the minus.
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace("。", ".")
    .replace(/^[ー−]/, "-");
  if (text === "") return null;
  if (GROUPED.test(text)) return Number(text.replaceAll(",", ""));
  return DECIMAL.test(text) ? Number(text) : Number.NaN;
}
