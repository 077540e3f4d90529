import {
  type Action,
  type Condition,
  catalogWording,
  describeAction,
  describeCondition,
  describeReservation,
  describeRule,
  type Locale,
  type PolicyDocument,
} from "@usher/engine";
import type { Format } from "../../../i18n/format.ts";
import type { Difference, Side } from "./merge.ts";
import { messages } from "./messages.ts";

const MOST_VALUES_SHOWN = 20;

/** Only rules and reservations read as one sentence. */
export function describeDocument(document: PolicyDocument, locale: Locale): string | undefined {
  if ("then" in document) return describeRule(document, locale);
  return "when" in document ? describeReservation(document, locale) : undefined;
}

export function fieldLabel(path: readonly string[], locale: Locale): string {
  const { fields, whole } = messages[locale];
  const [field, server, ofServer] = path;
  const name = (key: string): string => fields[key as keyof typeof fields] ?? key;
  if (field === undefined) return whole;
  return server === undefined ? name(field) : [server, ofServer && name(ofServer)].filter(Boolean).join(" · ");
}

function describeValues(base: readonly string[], values: readonly string[], locale: Locale): string {
  const [before, after] = [new Set(base), new Set(values)];
  const signed = [
    ...values.filter((value) => !before.has(value)).map((value) => `+${value}`),
    ...base.filter((value) => !after.has(value)).map((value) => `−${value}`),
  ];
  const more = signed.length - MOST_VALUES_SHOWN;
  const shown = [...signed.slice(0, MOST_VALUES_SHOWN), ...(more > 0 ? [messages[locale].andMore(more)] : [])];
  return shown.join(", ") || messages[locale].unchanged;
}

function describeValue(path: readonly string[], value: unknown, locale: Locale, format: Format): string {
  const t = messages[locale];
  const field = path.at(-1);
  if (value === null) return t.deleted;
  if (value === undefined) return t.none;
  if (typeof value === "boolean") return catalogWording[locale][value ? "yes" : "no"];
  if (field === "when" || field === "during") return describeCondition(value as Condition, locale) || t.always;
  if (field === "then") return (value as Action[]).map((action) => describeAction(action, locale)).join("\n");
  if (field === "effectiveFrom" || field === "effectiveTo") return format.dateTime(value as string);
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map((item) => describeValue([...path, ""], item, locale, format)).join("\n");
  const sentence = path.length === 0 ? describeDocument(value as PolicyDocument, locale) : undefined;
  const rest = Object.entries(value)
    .filter(([key]) => sentence === undefined || !["ruleSet", "when", "during", "then"].includes(key))
    .map(([key, inner]) => `${fieldLabel([key], locale)}: ${describeValue([key], inner, locale, format)}`);
  return [...(sentence ? [sentence] : []), rest.join(" · ")].join("\n");
}

/** One side's value of a field, as a person reads it. */
export function describeSide(difference: Difference, side: Side, locale: Locale, format: Format): string {
  const { path, base } = difference;
  if (path.join() === "values") return describeValues(base as string[], difference[side] as string[], locale);
  return describeValue(path, difference[side], locale, format);
}
