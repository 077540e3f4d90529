import type { Pool } from "@usher/engine";
import { Plus, Server } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useRef } from "react";
import { useCan } from "../../api/session.ts";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { toast } from "../../ui/toast.tsx";
import { ImportInventoryButton } from "../imports/import-inventory-button.tsx";
import { dropEdits, restoreEdits, useEditsStore } from "./edits-store.ts";
import { type Edits, entriesOf, poolKey } from "./inventory-edits.ts";
import { messages } from "./messages.ts";
import type { PoolDraft } from "./pool-draft.ts";
import { PoolForm } from "./pool-form.tsx";
import { PoolList } from "./pool-list.tsx";
import { useSaveInventory } from "./use-save-inventory.ts";

interface InventoryEditorProps {
  pools: Pool[];
  selectedKey?: string;
  onSelect: (key: string) => void;
  onAddPool: (draft?: PoolDraft) => void;
}

const NO_EDITS: Edits = {};

export function InventoryEditor({ pools, selectedKey, onSelect, onAddPool }: InventoryEditorProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const canEdit = useCan("editor");
  const edits = useEditsStore((state) => (canEdit ? state.edits : NO_EDITS));
  const entries = useMemo(() => entriesOf(pools, edits, locale), [pools, edits, locale]);
  const vendors = useMemo(() => pools.map(({ vendor }) => vendor), [pools]);
  const selected = entries.find(({ key }) => key === selectedKey) ?? entries[0];
  const unsavedCount = entries.filter(({ state }) => state !== "saved").length;
  const saving = useSaveInventory();
  const obstacle = saving.data;

  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (obstacle?.key === selected?.key) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [obstacle, selected?.key]);

  function save(): void {
    saving.mutate(edits, {
      onSuccess(inTheWay) {
        if (inTheWay) return onSelect(inTheWay.key);
        if (selected?.pool) onSelect(poolKey(selected.pool));
        toast(t.saved);
      },
    });
  }

  function discard(): void {
    dropEdits(edits);
    saving.reset();
    toast(t.discarded, { action: { label: t.undo, onAction: () => restoreEdits(edits) } });
  }

  if (!selected) {
    return (
      <EmptyState icon={Server} title={t.empty} description={t.emptyHelp} className="card">
        <ImportInventoryButton variant="primary" onMerged={(pool) => onSelect(poolKey(pool))} />
        {canEdit && (
          <Button icon={Plus} onPress={() => onAddPool()}>
            {t.addFirstPool}
          </Button>
        )}
      </EmptyState>
    );
  }

  return (
    <div className="grid items-start gap-4 xl:grid-cols-[17rem_minmax(0,1fr)]">
      <PoolList entries={entries} selectedKey={selected.key} onSelect={onSelect} />
      <div ref={form} className="flex min-w-0 flex-col gap-4">
        <PoolForm
          key={selected.key}
          entry={selected}
          vendors={vendors}
          showsErrors={Boolean(obstacle || selected.stored)}
          onDuplicate={onAddPool}
        />
        {unsavedCount > 0 && (
          <div className="popover sticky bottom-4 flex flex-wrap items-center gap-2 px-4 py-2.5">
            {saving.error && <ErrorState title={t.saveFailed} error={saving.error} className="w-full" />}
            <p role="status" className="flex-1 font-medium">
              {t.unsaved(unsavedCount)}
            </p>
            <Button onPress={discard}>{t.discard}</Button>
            <Button variant="primary" isPending={saving.isPending} onPress={save}>
              {t.save}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
