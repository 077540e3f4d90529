import { type Pool, poolLabel } from "@usher/engine";
import type { ProposalDetail } from "@usher/server/contract";
import { Plus, Server } from "lucide-react";
import { type ReactElement, type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { DraftNotices } from "../../policy/draft/draft-notices.tsx";
import { useDraft } from "../../policy/draft/use-draft.ts";
import { DiscardButton, DraftActions, SaveFailure } from "../../policy/save-bar/draft-actions.tsx";
import { ExpiriesCard } from "./expiries-card.tsx";
import { FindServer } from "./import/find-server.tsx";
import { ImportInventoryButton } from "./import/import-inventory-button.tsx";
import {
  baseEntries,
  inventoryDraftSchema,
  inventoryEdits,
  overlayDraft,
  type PoolChange,
  type PoolEntry,
} from "./inventory-draft.ts";
import { inventoryDraftOf, inventoryForm } from "./inventory-form.ts";
import { messages } from "./messages.ts";
import { withNewServer } from "./pool-draft.ts";
import { PoolForm } from "./pool-form.tsx";
import { PoolList } from "./pool-list.tsx";

interface InventoryEditorProps {
  pools: Pool[];
  revision: number;
  proposal: ProposalDetail | undefined;
  /** The pool that is shown at first. */
  firstKey?: string;
  /** A failure to load the pools again. */
  children: ReactNode;
}

export function InventoryEditor({ pools, revision, proposal, firstKey, children }: InventoryEditorProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const canEdit = useCan("editor");
  const [selectedKey, select] = useState(firstKey);
  /** The pool that stopped the last save. */
  const [obstacle, setObstacle] = useState<Pick<PoolEntry, "key">>();
  const stored = useMemo(() => baseEntries(pools, revision, proposal?.edits), [pools, revision, proposal?.edits]);
  const held = useDraft({
    draftKey: proposal ? `servers.${proposal.id}` : "servers",
    schema: inventoryDraftSchema,
    proposal,
    form: (kept) => inventoryForm(kept, stored, locale, showErrors),
    savedMessage: () => t.saved,
    onEnd: followSaved,
  });
  const { value, get, set } = held;
  const entries = useMemo(() => overlayDraft(stored, value ?? {}, locale), [stored, value, locale]);
  const vendors = useMemo(() => pools.map(({ vendor }) => vendor), [pools]);
  const selected = entries.find(({ key }) => key === selectedKey) ?? entries[0];
  const unsaved = entries.filter(({ state }) => state !== "saved");
  // Changes that were typed back are no draft to speak of.
  const draft = unsaved.length > 0 ? held : { ...held, value: undefined, restoredAtMs: undefined };
  const setChange = useCallback(
    (key: string, change: PoolChange | undefined) => set(inventoryDraftOf(Object.entries({ ...get(), [key]: change }))),
    [get, set],
  );

  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (obstacle?.key === selected?.key) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [obstacle, selected?.key]);

  function showErrors({ key }: PoolEntry): void {
    setObstacle({ key });
    select(key);
  }

  function followSaved(): void {
    setObstacle(undefined);
    if (selected?.pool) select(poolLabel(selected.pool));
  }

  function addPool(added = withNewServer({ vendor: "", feature: "", servers: [], draws: [] })): void {
    const key = `new ${Date.now()}`;
    setChange(key, { draft: added });
    select(key);
  }

  // An import is saved at once, which is not what someone inside a proposal means.
  const importButton = (variant?: "primary"): ReactNode =>
    !proposal && <ImportInventoryButton variant={variant} onMerged={(pool) => select(poolLabel(pool))} />;
  const addButton = (label: string): ReactNode =>
    canEdit && (
      <Button icon={Plus} onPress={() => addPool()}>
        {label}
      </Button>
    );
  const findServer = canEdit && !proposal && (
    <Card title={t.findServer}>
      <FindServer onMerged={(pool) => select(poolLabel(pool))} />
    </Card>
  );
  const actions = (
    <>
      {importButton()}
      {addButton(t.addPool)}
    </>
  );

  return (
    <Page title={t.title} description={t.description} actions={actions}>
      {children}
      <DraftNotices draft={draft} />
      {selected ? (
        <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[17rem_minmax(0,1fr)]">
          <PoolList entries={entries} selectedKey={selected.key} onSelect={select} />
          <div ref={form} className="flex min-w-0 flex-col gap-4">
            <PoolForm
              key={selected.key}
              entry={selected}
              vendors={vendors}
              siblings={entries.filter(
                (other) =>
                  other !== selected && other.state !== "removed" && other.draft.vendor === selected.draft.vendor,
              )}
              onSelect={select}
              showsErrors={Boolean(obstacle || selected.seen)}
              onChange={setChange}
              onDuplicate={addPool}
            />
            <ExpiriesCard />
            {findServer}
            {unsaved.length > 0 && (
              <div className="popover sticky bottom-4 flex flex-wrap items-center gap-2 px-4 py-2.5">
                <SaveFailure draft={draft} />
                <p role="status" className="flex-1 basis-48 font-medium">
                  {t.unsaved(unsaved.length)}
                </p>
                <DiscardButton draft={draft} />
                <DraftActions
                  draft={draft}
                  edits={inventoryEdits(entries)}
                  title={t.proposalTitle(unsaved.map((entry) => poolLabel(entry.draft)))}
                  saveLabel={t.save}
                />
              </div>
            )}
          </div>
        </div>
      ) : (
        <EmptyState icon={Server} title={t.empty} description={t.emptyHelp} className="card">
          {importButton("primary")}
          {addButton(t.addFirstPool)}
          {canEdit && (
            <ButtonLink to="/start" variant="ghost">
              {t.startFromFiles}
            </ButtonLink>
          )}
        </EmptyState>
      )}
      {!selected && findServer}
    </Page>
  );
}
