import { type ReactElement, useId, useMemo } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { cx } from "../../../ui/cx.ts";
import { jsonOf } from "../draft/draft.ts";
import { isLarge } from "../draft/tree.ts";
import { messages } from "../messages.ts";
import { useDraft, useDraftState, useEditor, useEditorState } from "../state/editor-context.ts";
import { faultsOfJson, JSON_FIELD, typeJson } from "../state/typed-json.ts";

const MOST_FAULTS_SHOWN = 8;
const MOST_ROWS = 18;

export function SavedJson(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const id = useId();
  const { store, isReadOnly } = useEditor();
  const typed = useDraftState((state) => state.typedJson);
  // A large rule's text is too long to lay out on each key, so it waits for a pause.
  const reviewed = useEditorState(({ review }) => review.draft);
  const draft = useDraft((present) => (isLarge(present.when) ? reviewed : present));
  const stored = useMemo(() => jsonOf(draft), [draft]);
  const text = typed?.text ?? stored;
  const isRefused = typed?.isApplied === false;
  const faults = isRefused ? faultsOfJson(draft.kind, text, locale).slice(0, MOST_FAULTS_SHOWN) : [];
  const dropTyped = (): void => store.drafts.setState({ typedJson: undefined });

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
          onChange={(event) => typeJson(store, event.target.value)}
          // What was applied is shown again as it will be stored, with its defaults.
          onBlur={() => typed?.isApplied && dropTyped()}
          className="control py-2 font-mono text-xs leading-5"
        />
        {isRefused && (
          <Callout
            tone="warning"
            title={t.jsonNotApplied}
            actions={
              <Button size="sm" onPress={dropTyped}>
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
