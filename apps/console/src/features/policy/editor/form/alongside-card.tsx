import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { describeDocument } from "../../draft/describe-difference.ts";
import type { DraftEdit } from "../../draft/edits.ts";
import { messages } from "../messages.ts";
import { useDraftPart, useEditor } from "../state/editor-context.ts";

/** The fixes to other rules that will be saved with this one. A new list shows in the condition that uses it. */
export function AlongsideCard(): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const { store } = useEditor();
  const alongside = useDraftPart((draft) => draft.alongside);
  const fixes = alongside.filter(({ kind }) => kind !== "list");
  if (fixes.length === 0) return null;
  const drop = (edit: DraftEdit): void =>
    store.replace({ ...store.draft, alongside: alongside.filter((other) => other !== edit) });
  return (
    <Card title={t.alongside} description={t.alongsideHint}>
      <ul className="flex flex-col gap-2">
        {fixes.map((edit) => (
          <li key={`${edit.kind} ${edit.id}`} className="flex items-start gap-2">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <p className="font-medium">
                {edit.id}
                {edit.kind === "rule" && edit.value && ` · ${t.priority} ${edit.value.priority}`}
              </p>
              <p className="text-muted">{edit.value && describeDocument(edit.value, locale)}</p>
            </div>
            <IconButton size="sm" icon={X} label={t.leaveAlone(edit.id)} onPress={() => drop(edit)} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
