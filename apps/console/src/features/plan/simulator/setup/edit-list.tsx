import { describeReservation, describeRule, type Edit } from "@usher/engine";
import type { EditedDocument } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { messages } from "./messages.ts";

const MOST_SHOWN = 3;

interface EditListProps {
  edits: readonly Edit[];
  /** From the finished run, which knows what each edit met among the saved documents. */
  edited?: readonly EditedDocument[];
}

/** What a run is compared with. */
export function EditList({ edits, edited }: EditListProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();

  function heading({ kind, id, value }: Edit): string {
    if (value === null) return t.without(id);
    if ("enabled" in value && !value.enabled) return t.switchedOff(id);
    const change = edited?.find((each) => each.kind === kind && each.id === id)?.change;
    return change === "changed" ? t.inPlaceOfSaved(id) : t.withDraft(id);
  }

  function sentence(edit: Edit): string | null {
    if (edit.kind === "rule") return edit.value && describeRule(edit.value, locale);
    return edit.kind === "reservation" ? edit.value && describeReservation(edit.value, locale) : null;
  }

  return (
    <ul className="flex min-w-0 flex-col gap-1 py-1 wrap-anywhere">
      {edits.slice(0, MOST_SHOWN).map((edit) => (
        <li key={`${edit.kind} ${edit.id}`}>
          <p className="font-medium">{heading(edit)}</p>
          <p className="line-clamp-2 text-xs text-muted">{sentence(edit)}</p>
        </li>
      ))}
      {edits.length > MOST_SHOWN && <li className="text-muted">{t.moreEdits(edits.length - MOST_SHOWN)}</li>}
    </ul>
  );
}
