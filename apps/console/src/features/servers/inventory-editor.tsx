import { type Pool, poolLabel } from "@usher/engine";
import { Plus, Server } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { useCan } from "../../api/session.ts";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { ButtonLink } from "../../ui/button-link.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { KeptDraftNotices } from "../draft/kept-draft-notices.tsx";
import { ImportInventoryButton } from "../imports/import-inventory-button.tsx";
import { ExpiriesCard } from "./expiries-card.tsx";
import { overlayDraft, type PoolEntry, storedEntry } from "./inventory-draft.ts";
import { messages } from "./messages.ts";
import type { PoolDraft } from "./pool-draft.ts";
import { PoolForm } from "./pool-form.tsx";
import { PoolList } from "./pool-list.tsx";
import { SaveBar } from "./save-bar.tsx";
import type { InventoryDraftControl } from "./use-inventory-draft.ts";

interface InventoryEditorProps {
  pools: Pool[];
  revision: number;
  control: InventoryDraftControl;
  selectedKey?: string;
  onSelect: (key: string) => void;
  onAddPool: (draft?: PoolDraft) => void;
}

export function InventoryEditor(props: InventoryEditorProps): ReactElement {
  const { pools, revision, control, selectedKey, onSelect, onAddPool } = props;
  const t = useMessages(messages);
  const locale = useLocale();
  const canEdit = useCan("editor");
  const draft = control.kept.value;
  const stored = useMemo(() => pools.map((pool) => storedEntry(pool, revision)), [pools, revision]);
  const entries = useMemo(() => overlayDraft(stored, draft ?? {}, locale), [stored, draft, locale]);
  const vendors = useMemo(() => pools.map(({ vendor }) => vendor), [pools]);
  const selected = entries.find(({ key }) => key === selectedKey) ?? entries[0];
  const unsaved = entries.filter(({ state }) => state !== "saved");
  // Changes that were typed back are no draft to speak of.
  const kept = unsaved.length > 0 ? control.kept : { ...control.kept, value: undefined, restoredAtMs: undefined };

  /** The pool that stopped the last save. */
  const [obstacle, setObstacle] = useState<Pick<PoolEntry, "key">>();
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (obstacle?.key === selected?.key) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [obstacle, selected?.key]);

  function showErrors({ key }: PoolEntry): void {
    setObstacle({ key });
    onSelect(key);
  }

  function followSaved(): void {
    setObstacle(undefined);
    if (selected?.pool) onSelect(poolLabel(selected.pool));
  }

  if (!selected) {
    return (
      <>
        <KeptDraftNotices kept={kept} />
        <EmptyState icon={Server} title={t.empty} description={t.emptyHelp} className="card">
          <ImportInventoryButton variant="primary" onMerged={(pool) => onSelect(poolLabel(pool))} />
          {canEdit && (
            <Button icon={Plus} onPress={() => onAddPool()}>
              {t.addFirstPool}
            </Button>
          )}
          {canEdit && (
            <ButtonLink to="/start" variant="ghost">
              {t.startFromFiles}
            </ButtonLink>
          )}
        </EmptyState>
      </>
    );
  }

  return (
    <div className="grid items-start gap-4 xl:grid-cols-[17rem_minmax(0,1fr)]">
      <PoolList entries={entries} selectedKey={selected.key} onSelect={onSelect} />
      <div ref={form} className="flex min-w-0 flex-col gap-4">
        <KeptDraftNotices kept={kept} />
        <PoolForm
          key={selected.key}
          entry={selected}
          vendors={vendors}
          showsErrors={Boolean(obstacle || selected.seen)}
          onChange={control.setChange}
          onDuplicate={onAddPool}
        />
        <ExpiriesCard pools={pools} onSelect={onSelect} />
        {unsaved.length > 0 && (
          <SaveBar entries={unsaved} control={control} onInvalid={showErrors} onSaved={followSaved} />
        )}
      </div>
    </div>
  );
}
