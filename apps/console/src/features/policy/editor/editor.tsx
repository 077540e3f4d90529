import { isBuiltIn } from "@usher/engine";
import type { ProposalDetail } from "@usher/server/contract";
import { History } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { useStore } from "zustand";
import { useSessionExpired } from "../../../api/client.ts";
import { useCan, useSession } from "../../../api/session.ts";
import { currentLocale, useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { cx } from "../../../ui/cx.ts";
import { Page } from "../../../ui/page.tsx";
import { DraftNotices } from "../draft/draft-notices.tsx";
import { keptDraft } from "../draft/kept-draft.ts";
import { useDraft, useProposal } from "../draft/use-draft.ts";
import { useLeave } from "../draft/use-leave.ts";
import { rulesListLink } from "../rules/list-link.ts";
import { DiscardButton } from "../save-bar/draft-actions.tsx";
import { DraftForm } from "./form/draft-form.tsx";
import { SavedJson } from "./form/saved-json.tsx";
import { messages } from "./messages.ts";
import { ownEdit } from "./model/draft-edits.ts";
import { type RuleDraft, toDraft } from "./model/rule-draft.ts";
import { describeSite } from "./review/site.ts";
import { editorForm } from "./saving/editor-form.ts";
import { type KeptRule, keptRuleSchema, restoreDraft, useKeeping } from "./saving/keeping.ts";
import { draftKeyOf, type Origin } from "./saving/opening.ts";
import { useStored } from "./saving/use-stored.ts";
import { SidePanel } from "./side-panel.tsx";
import { EditorContext, SiteContext } from "./state/editor-context.ts";
import { EditorStore } from "./state/editor-store.ts";
import { useReviews } from "./state/use-reviews.ts";
import { useShortcuts } from "./state/use-shortcuts.ts";
import { useSite } from "./state/use-site.ts";
import { SummaryBar } from "./summary-bar.tsx";
import { TemplateMenu } from "./template-menu.tsx";

/** The draft lives in a store of its own, where no refetch can reach it. */
function openStore(start: RuleDraft, kept: KeptRule | undefined, proposal: ProposalDetail | undefined): EditorStore {
  const store = new EditorStore(start, { ...describeSite([]), proposal }, currentLocale());
  if (kept) {
    restoreDraft(store, kept);
    store.review();
  } else if (start.seen === undefined) store.focusFirstError();
  return store;
}

export function Editor({ origin, start }: { origin: Origin; start: RuleDraft }): ReactElement {
  const { kind, id } = origin;
  const t = useMessages(messages);
  const { timeZone } = useSession();
  const isFixed = id !== undefined && isBuiltIn(id);
  const isReadOnly = !useCan("editor") || isFixed;
  const isSessionOver = useSessionExpired();
  const draftKey = draftKeyOf(origin);
  const opened = useProposal(origin.proposal).data;
  const [store] = useState(() => openStore(start, keptDraft(draftKey, keptRuleSchema).get(), opened));
  const editor = useMemo(() => ({ store, isReadOnly, timeZone }), [store, isReadOnly, timeZone]);
  const savedId = useStore(store.history, ({ present }) => present.seen?.document.id);
  const site = useSite(store, origin.proposal);
  const { proposal } = site;
  const { stored, hasMoved } = useStored(store, proposal?.id);
  const stopKeeping = useKeeping(store, draftKey, start);
  const leave = useLeave();
  const draft = useDraft({
    draftKey,
    schema: keptRuleSchema,
    proposal,
    canSave: !isReadOnly,
    form: () => editorForm(store),
    show(kept) {
      if (kept) restoreDraft(store, kept);
      else store.replace(stored && id !== undefined ? toDraft(kind, stored.document, stored) : start);
    },
    // There is no value if the person chose to leave it deleted.
    savedMessage: (written) => (ownEdit(written).value ? t[kind].saved(ownEdit(written).id) : undefined),
    onEnd(written) {
      stopKeeping();
      leave(written && proposal, rulesListLink(written && { kind, id: ownEdit(written).id }));
    },
  });
  useReviews(store, site);
  useShortcuts(store, isReadOnly);

  const shownId = savedId ?? id;
  const title = shownId === undefined ? t[kind].newTitle : t[kind][isReadOnly ? "viewTitle" : "editTitle"](shownId);
  const actions = (
    <>
      {draft.value && draft.isStored && <span className="text-xs text-muted max-xl:hidden">{t.unsaved}</span>}
      <DiscardButton draft={draft} />
      {shownId === undefined && kind === "rule" && !isReadOnly && <TemplateMenu />}
      {shownId !== undefined && !isFixed && (
        <ButtonLink icon={History} to="/history" search={{ kind, id: shownId }}>
          {t.history}
        </ButtonLink>
      )}
    </>
  );

  return (
    <EditorContext value={editor}>
      <SiteContext value={site}>
        <Page title={title} actions={actions}>
          <SummaryBar draft={draft} isFixed={isFixed} />
          {isReadOnly && !isSessionOver && <Callout tone="neutral">{isFixed ? t.builtIn : t.viewer}</Callout>}
          {hasMoved && !draft.isSaving && (
            <Callout tone="warning">{stored ? t.changedMeanwhile : t.goneMeanwhile}</Callout>
          )}
          <DraftNotices draft={draft} />
          <div
            className={cx(
              "grid grid-cols-1 items-start gap-4",
              !isFixed && "xl:grid-cols-[minmax(0,1fr)_27rem] xl:grid-rows-[auto_1fr]",
            )}
          >
            <DraftForm kind={kind} />
            {!isFixed && <SidePanel />}
            <SavedJson />
          </div>
        </Page>
      </SiteContext>
    </EditorContext>
  );
}
