import type { FieldError, Locale } from "@usher/engine";
import { type ReactElement, useId, useMemo, useState } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { CopyButton } from "../../../../ui/copy-button.tsx";
import { cx } from "../../../../ui/cx.ts";
import { messages } from "../messages.ts";
import { parseJson, withJson } from "../model/read-document.ts";
import { type Kind, type RuleDraft, toJson } from "../model/rule-draft.ts";
import { isLarge } from "../model/tree.ts";
import { JSON_FIELD } from "../review/field-key.ts";
import { validateAs } from "../review/problems.ts";
import { useDraftPart, useEditor, useEditorState } from "../state/editor-context.ts";

const MOST_FAULTS_SHOWN = 8;
const MOST_ROWS = 18;

function whyNotApplied(kind: Kind, text: string, locale: Locale): FieldError[] {
  const parsed = parseJson(text);
  if ("fault" in parsed) return [{ path: "", message: messages[locale].notJson(parsed.fault) }];
  const checked = validateAs(kind, parsed.value, locale);
  return checked.ok ? [] : checked.errors.slice(0, MOST_FAULTS_SHOWN);
}

export function SavedJson(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const id = useId();
  const { store, isReadOnly } = useEditor();
  const unapplied = useDraftPart((draft) => draft.unappliedJson);
  // Text that the form took is shown as typed, until the box is left or the draft moves on.
  const [typed, setTyped] = useState<{ text: string; made: RuleDraft }>();
  const applied = useDraftPart((present) => (present === typed?.made ? typed.text : undefined));
  // A large rule's text is too long to lay out on each key, so it waits for a pause.
  const reviewed = useEditorState(({ review }) => review.draft);
  const draft = useDraftPart((present) => (isLarge(present.when) ? reviewed : present));
  const stored = useMemo(() => toJson(draft), [draft]);
  const text = unapplied ?? applied ?? stored;
  const isRefused = unapplied !== undefined;
  const faults = useMemo(
    () => (unapplied === undefined ? [] : whyNotApplied(draft.kind, unapplied, locale)),
    [draft.kind, unapplied, locale],
  );

  function type(next: string): void {
    const made = withJson(store.draft, next);
    setTyped({ text: next, made });
    store.replace(made, JSON_FIELD);
  }

  return (
    <div
      data-own-undo
      data-field={JSON_FIELD}
      className={cx("card", isLarge(draft.when) && "[contain-intrinsic-size:auto_29rem] [content-visibility:auto]")}
    >
      <div className="flex items-center gap-4 border-b px-4 py-2">
        <div className="flex-1">
          <h2 className="font-semibold">
            <label htmlFor={id}>{t.savedJson}</label>
          </h2>
          <p className="text-xs text-muted">{isReadOnly ? t.savedJsonReadOnly : t.savedJsonHint}</p>
        </div>
        <CopyButton text={text} />
      </div>
      <div className="flex flex-col gap-3 p-4">
        <textarea
          id={id}
          value={text}
          rows={Math.max(8, text.split("\n", MOST_ROWS).length)}
          wrap="off"
          spellCheck={false}
          readOnly={isReadOnly}
          aria-invalid={isRefused}
          aria-describedby={isRefused ? `${id}-faults` : undefined}
          onChange={(event) => type(event.target.value)}
          onBlur={() => setTyped(undefined)}
          className="control py-2 font-mono text-xs leading-5"
        />
        {isRefused && (
          <Callout
            tone="warning"
            title={t.jsonNotApplied}
            actions={
              <Button size="sm" onPress={() => store.replace({ ...store.draft, unappliedJson: undefined })}>
                {t.revertJson}
              </Button>
            }
          >
            <ul id={`${id}-faults`}>
              {faults.map(({ path, message }) => (
                <li key={path + message}>
                  <code className="text-xs">{path}</code> {message}
                </li>
              ))}
            </ul>
          </Callout>
        )}
      </div>
    </div>
  );
}
