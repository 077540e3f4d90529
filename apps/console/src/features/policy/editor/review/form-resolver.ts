import type { Locale } from "@usher/engine";
import { type FieldErrors, set } from "react-hook-form";
import { type FormValues, type RuleDraft, toDocument } from "../model/rule-draft.ts";
import { EVERY_REQUEST, toTree } from "../model/tree-condition.ts";
import { problemsByField } from "./problems.ts";
import { documentErrors } from "./review.ts";
import type { Site } from "./site.ts";

const NO_CONDITIONS = { when: toTree(EVERY_REQUEST), during: toTree(EVERY_REQUEST) };

/** Checks the form's values with the engine's zod schema, so that the form and the server word an error alike. */
export function formErrors(draft: RuleDraft, site: Site, locale: Locale): FieldErrors<FormValues> {
  const fieldsAlone = { ...draft, ...NO_CONDITIONS };
  const found = documentErrors(fieldsAlone, toDocument(fieldsAlone), site, locale);
  const errors: FieldErrors<FormValues> = {};
  for (const [name, { message, isBlank }] of problemsByField(fieldsAlone, found)) {
    set(errors, name, { type: isBlank ? "required" : "validate", message });
  }
  return errors;
}
