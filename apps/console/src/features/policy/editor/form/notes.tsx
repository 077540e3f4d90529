import type { Slip } from "@usher/analysis";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { withCorrection } from "../model/correction.ts";
import type { FieldKey } from "../review/field-key.ts";
import { useEditor, useEditorState } from "../state/editor-context.ts";

export interface Notes {
  error?: string;
  warning?: ReactNode;
}

function WarningText({ field, slip: { message, correction } }: { field: FieldKey; slip: Slip }): ReactElement {
  const { store, isReadOnly } = useEditor();

  function correct(): void {
    // The slip that is shown may be a few keys behind.
    const latest = store.review().warnings.get(field)?.correction;
    if (latest) store.replace(withCorrection(store.draft, latest));
    store.focus(field);
  }

  return (
    <>
      {message}{" "}
      {correction && !isReadOnly && (
        <button type="button" className="link font-medium" onClick={correct}>
          {correction.label}
        </button>
      )}
    </>
  );
}

export function useWarning(field: FieldKey): ReactNode {
  const slip = useEditorState(({ review }) => review.warnings.get(field));
  return slip && <WarningText field={field} slip={slip} />;
}

/** The error, unless it is only a blank that the person has not yet tried to save. */
export function useShownError(message: string | undefined, isBlank: boolean): string | undefined {
  const isShown = useEditorState(({ showsBlanks }) => message !== undefined && (showsBlanks || !isBlank));
  // The id of a built-in rule is one that nobody else may take.
  return useEditor().isReadOnly || !isShown ? undefined : message;
}

/** For a part of a condition tree. */
export function useNotes(field: FieldKey): Notes {
  const problem = useEditorState(({ review }) => review.errors.get(field));
  return { error: useShownError(problem?.message, problem?.isBlank ?? false), warning: useWarning(field) };
}

/** The error or warning of something that is not one of the shared fields, which show their own. */
export function NoteLine({ id, error, warning }: Notes & { id?: string }): ReactNode {
  if (!error && !warning) return null;
  const Icon = error ? CircleAlert : TriangleAlert;
  return (
    <p id={id} className={`flex gap-1 text-xs wrap-anywhere ${error ? "text-danger" : "text-warning"}`}>
      <Icon className="mt-px size-3.5" />
      <span>{error ?? warning}</span>
    </p>
  );
}
