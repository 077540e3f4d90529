import type { ProposalDetail } from "@usher/server/contract";
import { type ReactElement, useMemo, useState } from "react";
import { ApiError } from "../../../api/api-error.ts";
import { useCan } from "../../../api/session.ts";
import { describePath } from "../../../i18n/field-names.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { ItemLinks } from "../../../ui/item-links.tsx";
import { Page } from "../../../ui/page.tsx";
import { separatorIn, splitLines } from "../../../ui/paste/pasted-text.ts";
import { PastedValues, type Surroundings } from "../../../ui/paste/pasted-values.tsx";
import { TextArea } from "../../../ui/text-area.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { foldEdits } from "../draft/combine-edits.ts";
import { DraftNotices } from "../draft/draft-notices.tsx";
import { useDraft } from "../draft/use-draft.ts";
import { useLeave } from "../draft/use-leave.ts";
import { EditsPreview } from "../preview/edits-preview.tsx";
import { DiscardButton, DraftActions, SaveFailure } from "../save-bar/draft-actions.tsx";
import { type ListDraft, type ListUser, listDraftSchema, listEdits, listForm, readDraft } from "./list-draft.ts";
import { messages } from "./messages.ts";

interface ValuesFieldProps {
  value: string;
  onChange: (text: string) => void;
  error?: string;
  isReadOnly: boolean;
}

function ValuesField({ value, onChange, error, isReadOnly }: ValuesFieldProps): ReactElement {
  const t = useMessages(messages);
  const lines = useMemo(() => splitLines(value), [value]);
  const count = useMemo(() => new Set(lines).size, [lines]);
  const undivided = useMemo(() => lines.find(separatorIn), [lines]);

  function insert(values: string[], { before, after }: Surroundings): void {
    onChange([before.trimEnd(), ...values, after.trimStart()].filter(Boolean).join("\n"));
  }

  return (
    <PastedValues onValues={insert}>
      <TextArea
        mono
        rows={16}
        label={t.valuesField}
        placeholder={t.valuesPlaceholder}
        description={t.count(count) + (lines.length > count ? ` · ${t.repeats(lines.length - count)}` : "")}
        warning={undivided && t.oneValue(undivided.slice(0, 80))}
        error={error}
        value={value}
        isReadOnly={isReadOnly}
        onChange={onChange}
      />
    </PastedValues>
  );
}

interface ListEditorProps {
  /** Under which name an unsaved draft is kept. */
  draftKey: string;
  /** What is shown until the person types. */
  initial: ListDraft;
  proposal: ProposalDetail | undefined;
  usedBy: readonly ListUser[];
}

export function ListEditor({ draftKey, initial, proposal, usedBy }: ListEditorProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const leave = useLeave();
  const canEdit = useCan("editor");
  // An id that is merely not typed yet is no mistake until the person saves.
  const [showsBlanks, setShowsBlanks] = useState(false);
  const draft = useDraft({
    draftKey,
    schema: listDraftSchema,
    proposal,
    form: (kept) => listForm(kept, initial, locale, () => setShowsBlanks(true)),
    savedMessage: (written) => t.saved(written.at(-1)?.id ?? initial.id),
    onEnd: (written) => leave(written && proposal, { to: "/lists" }),
  });
  const list = draft.value ?? initial;
  const read = useMemo(() => readDraft(list, locale), [list, locale]);
  const edits = useMemo(() => listEdits(list, locale), [list, locale]);
  const previewed = useMemo(
    () => edits?.length && (proposal ? foldEdits(proposal.edits, edits) : edits),
    [edits, proposal],
  );
  const change = (fields: Partial<ListDraft>): void => draft.set({ ...list, ...fields });

  function errorAt(field: string): string | undefined {
    const error = read.ok ? undefined : read.errors.find(({ path }) => path.split(".")[0] === field);
    return error && (error.path === field ? error.message : `${describePath(error.path, locale)}: ${error.message}`);
  }

  const takenId = draft.failure instanceof ApiError ? draft.failure.problem.takenId : undefined;
  const idError =
    takenId === list.id.trim() ? draft.failure?.message : list.id || showsBlanks ? errorAt("id") : undefined;
  const [proposedUsers, savedUsers] = [true, false].map((isProposed) =>
    usedBy.filter((user) => Boolean(user.isProposed) === isProposed),
  ) as [ListUser[], ListUser[]];
  const actions = canEdit && (
    <>
      <DiscardButton draft={draft} />
      <DraftActions draft={draft} edits={edits} title={t.editTitle(list.id)} saveLabel={t.save} />
    </>
  );
  return (
    <Page title={list.seen ? t.editTitle(list.seen.document.id) : t.newList} actions={actions}>
      <DraftNotices draft={draft} />
      {takenId === undefined && <SaveFailure draft={draft} />}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Card>
          <TextField
            mono
            autoFocus={!list.seen}
            label={t.id}
            description={usedBy.length > 0 && t.idInUse}
            isReadOnly={!canEdit || (usedBy.length > 0 && list.id === list.seen?.document.id)}
            error={idError}
            value={list.id}
            onChange={(id) => change({ id })}
          />
          <TextField
            label={t.descriptionField}
            isReadOnly={!canEdit}
            error={errorAt("description")}
            value={list.description}
            onChange={(description) => change({ description })}
          />
          <ValuesField
            isReadOnly={!canEdit}
            error={errorAt("values")}
            value={list.text}
            onChange={(text) => change({ text })}
          />
        </Card>
        <div className="flex min-w-0 flex-col gap-4">
          <Card title={t.usedBy}>
            {savedUsers.length > 0 && <ItemLinks items={savedUsers} />}
            {proposedUsers.length > 0 && (
              <p className="wrap-anywhere">{t.inProposal(proposedUsers.map(({ id }) => id).join(", "))}</p>
            )}
            {usedBy.length === 0 && <p className="text-muted">{t.unused}</p>}
          </Card>
          {canEdit && (
            <Card title={t.preview}>
              {previewed ? <EditsPreview edits={previewed} /> : <p className="text-muted">{t.nothingToPreview}</p>}
            </Card>
          )}
        </div>
      </div>
    </Page>
  );
}
