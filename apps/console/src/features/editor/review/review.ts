import {
  type FieldError,
  type Locale,
  type Reservation,
  type Rule,
  reservationSchema,
  ruleSchema,
  type Validated,
  validate,
} from "@usher/engine";
import { type Draft, documentOf, type Kind } from "../draft/draft.ts";
import { type FieldKey, fieldAt } from "./field-key.ts";
import type { Inventory } from "./inventory.ts";
import { type Warning, warningsOf } from "./warnings.ts";

export type Saveable = Rule | Reservation;

export interface Problem {
  message: string;
  /** Not yet filled in, which is no news until the person tries to save. */
  isBlank: boolean;
}

/** All that is known of one state of the draft. */
export interface Review {
  draft: Draft;
  /** Absent while there are errors. */
  saveable?: Saveable;
  /** The same, but under a stand-in id if only the id is wrong, so that a rule can be tried before it is named. */
  triable?: Saveable;
  /** In the order of the page. */
  errors: ReadonlyMap<FieldKey, Problem>;
  warnings: ReadonlyMap<FieldKey, Warning>;
}

const STAND_IN_ID = "draft";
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
  return validate(kind === "rule" ? ruleSchema : reservationSchema, document, locale);
}

function isBlankAt(document: unknown, path: string): boolean {
  const value = path
    .split(".")
    .reduce((inside, key) => (inside as Record<string, unknown> | undefined)?.[key], document);
  return value === undefined || value === "" || Number.isNaN(value) || (Array.isArray(value) && value.length === 0);
}

export function errorsByField(draft: Draft, errors: readonly FieldError[]): Map<FieldKey, Problem> {
  const document = documentOf(draft);
  const rank = ({ path }: FieldError): number => PAGE_ORDER.indexOf(path.split(".")[0] ?? "");
  const byField = new Map<FieldKey, Problem>();
  for (const { path, message } of errors.toSorted((a, b) => rank(a) - rank(b))) {
    const key = fieldAt(draft, path);
    if (!byField.has(key)) byField.set(key, { message, isBlank: isBlankAt(document, path) });
  }
  return byField;
}

export function reviewOf(draft: Draft, inventory: Inventory, locale: Locale): Review {
  const checked = validateAs(draft.kind, documentOf(draft), locale);
  const warnings = warningsOf(draft, inventory);
  if (checked.ok) return { draft, saveable: checked.value, triable: checked.value, errors: new Map(), warnings };
  const errors = errorsByField(draft, checked.errors);
  const named = errors.has("id") ? validateAs(draft.kind, { ...documentOf(draft), id: STAND_IN_ID }, locale) : checked;
  return { draft, triable: named.ok ? named.value : undefined, errors, warnings };
}
