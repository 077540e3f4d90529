import type { FieldError, Locale } from "@usher/engine";
import type { Kind } from "../draft/draft.ts";
import { readDocument } from "../draft/read-document.ts";
import { messages } from "../messages.ts";
import { validateAs } from "../review/review.ts";
import type { EditorStore } from "./editor-store.ts";

export const JSON_FIELD = "json";

function parse(text: string): { value: unknown } | { fault: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { fault: (error as SyntaxError).message };
  }
}

/** Puts the text into the form if the form can hold all of it, and keeps it as typed either way. */
export function typeJson(store: EditorStore, text: string): void {
  const parsed = parse(text);
  const draft = "value" in parsed ? readDocument(store.draft.kind, parsed.value) : undefined;
  if (draft) store.edit({ do: "replace", draft }, JSON_FIELD);
  store.drafts.setState({ typedJson: { text, isApplied: draft !== undefined } });
}

/** Why the text was not applied. */
export function faultsOfJson(kind: Kind, text: string, locale: Locale): FieldError[] {
  const parsed = parse(text);
  if ("fault" in parsed) return [{ path: "", message: messages[locale].notJson(parsed.fault) }];
  const checked = validateAs(kind, parsed.value, locale);
  return checked.ok ? [] : checked.errors;
}
