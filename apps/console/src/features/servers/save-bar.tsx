import { useMutation } from "@tanstack/react-query";
import { poolLabel } from "@usher/engine";
import type { ReactElement } from "react";
import { useCan } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { toast, toastError } from "../../ui/toast.tsx";
import { CompareButton } from "../compare/compare-button.tsx";
import { type DraftEdit, plainEdits } from "../draft/edits.ts";
import { saveEdits } from "../draft/save-edits.ts";
import { AddToProposal } from "../proposals/add-to-proposal.tsx";
import { draftFromEdits, inventoryEdits, type PoolEntry } from "./inventory-draft.ts";
import { messages } from "./messages.ts";
import type { InventoryDraftControl } from "./use-inventory-draft.ts";

interface SaveBarProps {
  /** Those with unsaved changes. */
  entries: PoolEntry[];
  control: InventoryDraftControl;
  onInvalid: (entry: PoolEntry) => void;
  onSaved: () => void;
}

export function SaveBar({ entries, control: { kept, replace }, onInvalid, onSaved }: SaveBarProps): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const edits = inventoryEdits(entries);

  const saving = useMutation({
    async mutationFn(toSave: DraftEdit[]) {
      let sent = kept.get() ?? {};
      const saved = await saveEdits(toSave, {
        onRebased(rebased) {
          const next = draftFromEdits(rebased);
          replace(sent, next);
          sent = next;
        },
        onProposed: () => replace(sent),
      });
      if (saved === undefined) return;
      replace(sent);
      onSaved();
      toast(t.saved, { action: { label: t.undo, onAction: () => void saveEdits(saved.undo).catch(toastError) } });
    },
  });

  function save(): void {
    if (edits) saving.mutate(edits);
    else onInvalid(entries.find(({ errors }) => errors.size > 0) as PoolEntry);
  }

  function discard(): void {
    const discarded = kept.get() ?? {};
    replace(discarded);
    toast(t.discarded, { action: { label: t.undo, onAction: () => replace({}, discarded) } });
  }

  return (
    <div className="popover sticky bottom-4 flex flex-wrap items-center gap-2 px-4 py-2.5">
      {saving.error && <ErrorState title={t.saveFailed} error={saving.error} className="w-full" />}
      <p role="status" className="flex-1 basis-48 font-medium">
        {t.unsaved(entries.length)}
      </p>
      <Button onPress={discard}>{t.discard}</Button>
      <CompareButton edits={edits && plainEdits(edits)} />
      <AddToProposal
        edits={edits}
        title={t.proposalTitle(entries.map(({ draft }) => poolLabel(draft)))}
        onAdded={() => replace(kept.get() ?? {})}
      />
      {canEdit && (
        <Button variant="primary" isPending={saving.isPending} onPress={save}>
          {t.save}
        </Button>
      )}
    </div>
  );
}
