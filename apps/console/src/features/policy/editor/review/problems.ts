import { DOCUMENT_SCHEMAS, type FieldError, type Locale, type Validated, validate } from "@usher/engine";
import { type Content, type Kind, type Saveable, toDocument } from "../model/rule-draft.ts";
import { type FieldKey, fieldAt } from "./field-key.ts";

export interface Problem {
  message: string;
  /** Not yet filled in, which is no news until the person tries to save. */
  isBlank: boolean;
}

const PAGE_ORDER = [
  "id",
  "priority",
  "description",
  "effectiveFrom",
  "effectiveTo",
  "vendor",
  "feature",
  "seats",
  "when",
  "during",
  "then",
];

export function validateAs(kind: Kind, document: unknown, locale: Locale): Validated<Saveable> {
  return validate(DOCUMENT_SCHEMAS[kind], document, locale);
}

function isBlankAt(document: unknown, path: string): boolean {
  const value = path
    .split(".")
    .reduce((inside, key) => (inside as Record<string, unknown> | undefined)?.[key], document);
  return value === undefined || value === "" || Number.isNaN(value) || (Array.isArray(value) && value.length === 0);
}

/** The first error of each control, in the order of the page. */
export function problemsByField(content: Content, errors: readonly FieldError[]): Map<FieldKey, Problem> {
  const byField = new Map<FieldKey, Problem>();
  if (errors.length === 0) return byField;
  const document = toDocument(content);
  const rank = ({ path }: FieldError): number => PAGE_ORDER.indexOf(path.split(".")[0] ?? "");
  for (const { path, message } of errors.toSorted((a, b) => rank(a) - rank(b))) {
    const key = fieldAt(content, path);
    if (!byField.has(key)) byField.set(key, { message, isBlank: isBlankAt(document, path) });
  }
  return byField;
}
