import { type Compare, comparesOf, type Locale, type Reservation, type Rule } from "@usher/engine";
import { messages, type SlipWording } from "./messages.ts";
import type { Slip } from "./slip.ts";

function checkText(compare: Compare, path: string, words: SlipWording): Slip | undefined {
  const { op, value } = compare;
  const slip = (message: string, label: string, change: Partial<Compare>): Slip => ({
    code: "LiteralText",
    path: `${path}.value`,
    message,
    correction: { label, path, value: { ...compare, ...change } },
  });
  if (op === "eq" && typeof value === "string") {
    if (/[*?]/.test(value)) return slip(words.literalWildcard, words.matchAsPattern, { op: "matches" });
    const parts = value.split(/[,，、]/).map((part) => part.trim());
    if (parts.length > 1) return slip(words.literalComma, words.makeList, { op: "in", value: parts.filter(Boolean) });
  }
  const texts = [value].flat().filter((text) => typeof text === "string");
  if (op === "inNetwork" || texts.every((text) => text === text.trim())) return undefined;
  const trimmed = [...new Set(texts.map((text) => text.trim()))];
  return slip(words.outerSpaces, words.removeSpaces, { value: Array.isArray(value) ? trimmed : trimmed[0] });
}

/** Text that is compared as it stands, though it looks like a pattern or a list, or has a stray space. */
export function literalText(document: Rule | Reservation, locale: Locale = "en"): Slip[] {
  return [...comparesOf(document.when)].flatMap(
    ({ compare, path }) => checkText(compare, path, messages[locale]) ?? [],
  );
}
