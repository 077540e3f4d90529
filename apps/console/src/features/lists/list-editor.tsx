import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import type { NamedList } from "@usher/engine";
import { type ReactElement, useMemo } from "react";
import { ApiError } from "../../api/api-error.ts";
import { useCan } from "../../api/session.ts";
import { describePath } from "../../i18n/field-names.ts";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { Page } from "../../ui/page.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { toast } from "../../ui/toast.tsx";
import { CompareButton } from "../compare/compare-button.tsx";
import { type DraftEdit, draftEdits, plainEdits } from "../draft/edits.ts";
import { useKeptDraft } from "../draft/kept-draft.ts";
import { KeptDraftNotices } from "../draft/kept-draft-notices.tsx";
import { isSame } from "../draft/merge.ts";
import { saveEdits } from "../draft/save-edits.ts";
import { EditsPreview } from "../preview/edits-preview.tsx";
import { AddToProposal } from "../proposals/add-to-proposal.tsx";
import { ItemLinks } from "../rules/item-links.tsx";
import { draftFrom, type ListDraft, listDraftSchema, readDraft } from "./list-draft.ts";
import { messages } from "./messages.ts";
import { ValuesField } from "./values-field.tsx";

interface ListEditorProps {
  /** Under which name an unsaved draft is kept. */
  place: string;
  /** What is shown until the person types. */
  initial: ListDraft;
  usedBy: readonly { kind: string; id: string }[];
}

export function ListEditor({ place, initial, usedBy }: ListEditorProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const navigate = useNavigate();
  const canEdit = useCan("editor");
  const kept = useKeptDraft(place, listDraftSchema);
  const draft = kept.value ?? initial;
  const read = useMemo(() => readDraft(draft, locale), [draft, locale]);
  const edits = useMemo(
    () =>
      read.ok && !isSame(read.value, draft.seen?.document) ? draftEdits("list", draft.seen, read.value) : undefined,
    [read, draft.seen],
  );

  function finish(): void {
    kept.set(undefined);
    void navigate({ to: "/lists" });
  }

  function rebase(rebased: DraftEdit[]): void {
    const [{ base, version } = {} as DraftEdit] = rebased;
    const list = rebased.at(-1)?.value as NamedList | null;
    const seen = base && version ? { document: base as NamedList, version } : undefined;
    kept.set(list && !isSame(list, base) ? draftFrom(list, seen) : undefined);
  }

  const save = useMutation({
    mutationFn: async () => edits && saveEdits(edits, { refusesTakenId: true, onRebased: rebase, onProposed: finish }),
    onSuccess(saved) {
      if (!saved) return;
      toast(t.saved(draft.id));
      finish();
    },
  });

  function change(fields: Partial<ListDraft>): void {
    kept.set({ ...draft, ...fields });
    if (save.isError) save.reset();
  }

  function discard(): void {
    kept.set(undefined);
    save.reset();
    toast(t.discarded, { action: { label: t.undo, onAction: () => kept.set(draft) } });
  }

  function errorAt(field: string): string | undefined {
    const error = read.ok ? undefined : read.errors.find(({ path }) => path.split(".")[0] === field);
    return error && (error.path === field ? error.message : `${describePath(error.path, locale)}: ${error.message}`);
  }

  const isIdTaken = save.error instanceof ApiError && save.error.code === "IdTaken";
  // An id that is merely not typed yet is no mistake until the person saves.
  const idError = isIdTaken ? save.error?.message : draft.id || save.isSuccess ? errorAt("id") : undefined;
  const actions = canEdit && (
    <>
      {kept.value && (
        <Button variant="ghost" onPress={discard}>
          {t.discard}
        </Button>
      )}
      <CompareButton edits={edits && plainEdits(edits)} />
      <AddToProposal edits={edits} title={t.editTitle(draft.id)} onAdded={finish} />
      <Button variant="primary" isDisabled={read.ok && !edits} isPending={save.isPending} onPress={() => save.mutate()}>
        {t.save}
      </Button>
    </>
  );
  return (
    <Page title={draft.seen ? t.editTitle(draft.seen.document.id) : t.newList} actions={actions}>
      <KeptDraftNotices kept={kept} />
      {save.isError && !isIdTaken && <ErrorState error={save.error} />}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Card>
          <TextField
            mono
            autoFocus={!draft.seen}
            label={t.id}
            description={usedBy.length > 0 && t.idInUse}
            isReadOnly={!canEdit || (usedBy.length > 0 && draft.id === draft.seen?.document.id)}
            error={idError}
            value={draft.id}
            onChange={(id) => change({ id })}
          />
          <TextField
            label={t.descriptionField}
            isReadOnly={!canEdit}
            error={errorAt("description")}
            value={draft.description}
            onChange={(description) => change({ description })}
          />
          <ValuesField
            isReadOnly={!canEdit}
            error={errorAt("values")}
            value={draft.text}
            onChange={(text) => change({ text })}
          />
        </Card>
        <div className="flex min-w-0 flex-col gap-4">
          <Card title={t.usedBy}>
            {usedBy.length > 0 ? <ItemLinks items={usedBy} /> : <p className="text-muted">{t.unused}</p>}
          </Card>
          {canEdit && (
            <Card title={t.preview}>
              {edits ? <EditsPreview edits={edits} /> : <p className="text-muted">{t.nothingToPreview}</p>}
            </Card>
          )}
        </div>
      </div>
    </Page>
  );
}
