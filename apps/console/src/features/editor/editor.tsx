import { isBuiltIn } from "@usher/engine";
import { History } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { useCan, useSession } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Button } from "../../ui/button.tsx";
import { ButtonLink } from "../../ui/button-link.tsx";
import { Callout } from "../../ui/callout.tsx";
import { cx } from "../../ui/cx.ts";
import { ErrorState } from "../../ui/error-state.tsx";
import { Page } from "../../ui/page.tsx";
import { DraftForm } from "./form/draft-form.tsx";
import { SavedJson } from "./form/saved-json.tsx";
import { messages } from "./messages.ts";
import { ConflictDialog } from "./saving/conflict-dialog.tsx";
import { baselineOf, draftKeyOf, type Opening, type Origin } from "./saving/opening.ts";
import { useDraftLife } from "./saving/use-draft-life.ts";
import { EditorContext, InventoryContext } from "./state/editor-context.ts";
import { useInventory } from "./state/use-inventory.ts";
import { useReviews } from "./state/use-reviews.ts";
import { useShortcuts } from "./state/use-shortcuts.ts";
import { SummaryBar } from "./summary-bar.tsx";
import { TemplateMenu } from "./template-menu.tsx";
import { CompareButton, Trials } from "./trials.tsx";

export function Editor({ origin, opening }: { origin: Origin; opening: Opening }): ReactElement {
  const { kind, id } = origin;
  const t = useMessages(messages);
  const format = useFormat();
  const inventory = useInventory();
  const { timeZone } = useSession();
  const isFixed = id !== undefined && isBuiltIn(id);
  const isReadOnly = !useCan("editor") || isFixed;
  const life = useDraftLife(opening, isReadOnly ? undefined : draftKeyOf(origin), inventory);
  const { store, version, keeping, restoredAtMs, saving } = life;
  const editor = useMemo(() => ({ store, isReadOnly, timeZone }), [store, isReadOnly, timeZone]);
  const theirs = useMemo(() => saving.conflict && baselineOf(kind, saving.conflict), [kind, saving.conflict]);
  const save = (): void => saving.save(version);
  useReviews(store, inventory);
  useShortcuts(store, isReadOnly, save);

  const title = id === undefined ? t[kind].newTitle : isReadOnly ? t[kind].viewTitle(id) : t[kind].editTitle(id);
  const actions = (
    <>
      {keeping === "kept" && <span className="text-xs text-muted max-xl:hidden">{t.unsaved}</span>}
      {keeping !== "unchanged" && (
        <Button variant="ghost" onPress={() => life.discard()}>
          {t.discardChanges}
        </Button>
      )}
      {id === undefined && kind === "rule" && !isReadOnly && <TemplateMenu />}
      {id !== undefined && !isFixed && (
        <ButtonLink icon={History} to="/history" search={{ kind, id }}>
          {t.history}
        </ButtonLink>
      )}
    </>
  );

  return (
    <EditorContext value={editor}>
      <InventoryContext value={inventory}>
        <Page title={title} actions={actions}>
          <SummaryBar
            saveLabel={t[kind].save}
            isSaving={saving.isPending}
            onSave={save}
            extra={!isFixed && <CompareButton replaces={version?.id} />}
          >
            {saving.failure !== undefined && <ErrorState title={t.saveFailed} error={saving.failure} />}
            {life.isGone && <Callout tone="warning">{t.deletedMeanwhile}</Callout>}
            {keeping === "noRoom" && <Callout tone="warning">{t.notKept}</Callout>}
          </SummaryBar>
          {isReadOnly && <Callout tone="neutral">{isFixed ? t.builtIn : t.viewer}</Callout>}
          {restoredAtMs !== undefined && keeping !== "unchanged" && (
            <Callout tone="neutral">{t.restored(format.dateTime(restoredAtMs))}</Callout>
          )}
          <div
            className={cx(
              "grid grid-cols-1 items-start gap-4",
              !isFixed && "xl:grid-cols-[minmax(0,1fr)_27rem] xl:grid-rows-[auto_1fr]",
            )}
          >
            <DraftForm kind={kind} />
            {!isFixed && <Trials replaces={version?.id} />}
            <SavedJson />
          </div>
          {theirs && (
            <ConflictDialog
              theirs={theirs.draft}
              mine={store.draft}
              onClose={saving.closeConflict}
              onTakeTheirs={() => life.discard(theirs)}
              onSaveMine={() => saving.save(theirs.version)}
            />
          )}
          {saving.overrideDialog}
        </Page>
      </InventoryContext>
    </EditorContext>
  );
}
