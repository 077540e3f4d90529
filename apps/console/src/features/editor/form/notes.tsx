import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { messages } from "../messages.ts";
import type { FieldKey } from "../review/field-key.ts";
import type { Warning } from "../review/warnings.ts";
import { useEditor, useEditorState } from "../state/editor-context.ts";

export interface Notes {
  error?: string;
  warning?: ReactNode;
}

function WarningText({ field, warning }: { field: FieldKey; warning: Warning }): ReactElement {
  const { store, isReadOnly } = useEditor();
  const t = useMessages(messages);
  const { code, value, suggestion, fix } = warning;

  function apply(): void {
    if (fix) store.edit(fix);
    store.focus(field);
  }

  return (
    <>
      {t.warnings[code](value)}{" "}
      {fix && !isReadOnly && (
        <button type="button" className="link font-medium" onClick={apply}>
          {code === "unknownName" || code === "unknownTarget" ? t.useInstead(suggestion ?? "") : t.fixes[code]}
        </button>
      )}
    </>
  );
}

export function useNotes(field: FieldKey): Notes {
  const error = useEditorState(({ review, showsBlanks }) => {
    const problem = review.errors.get(field);
    return problem && (showsBlanks || !problem.isBlank) ? problem.message : undefined;
  });
  const warning = useEditorState(({ review }) => review.warnings.get(field));
  // The id of a built-in rule is one that nobody else may take.
  const { isReadOnly } = useEditor();
  return { error: isReadOnly ? undefined : error, warning: warning && <WarningText field={field} warning={warning} /> };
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
