import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactElement, useMemo } from "react";
import { useCan } from "../../../api/session.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { toast } from "../../../ui/toast.tsx";
import { DraftNotices } from "../draft/draft-notices.tsx";
import { type Kept, useDraft } from "../draft/use-draft.ts";
import { DiscardButton, SaveFailure } from "../save-bar/draft-actions.tsx";
import { type LimiterRevision, settingsQuery } from "./api.ts";
import { EnforcementCard } from "./enforcement-card.tsx";
import { HistoryCard } from "./history-card.tsx";
import { onTopOf, saveKept, withChange } from "./limiter-draft.ts";
import { messages } from "./messages.ts";
import { ParamsCard } from "./params-card.tsx";
import { ClusterForm, PolicyForm } from "./policy-form.tsx";
import {
  findErrors,
  type LimiterDraft,
  limiterDraftSchema,
  type SettingsForm,
  sameSettings,
  toForm,
  toSettings,
} from "./settings-form.ts";
import { SettingsSummary } from "./settings-summary.tsx";
import { SimulationCard } from "./simulation-card.tsx";

export function LimiterPage(): ReactElement {
  const t = useMessages(messages);
  const query = useQuery(settingsQuery);
  if (query.data) return <LimiterEditor saved={query.data} />;
  return (
    <Page title={t.title} description={t.description}>
      <QueryState query={query}>{() => null}</QueryState>
    </Page>
  );
}

function LimiterEditor({ saved }: { saved: LimiterRevision }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const queryClient = useQueryClient();
  // Until the first edit the form follows what is saved; after it, no refetch can overwrite the draft.
  const draft = useDraft({ draftKey: "limiter", schema: limiterDraftSchema, canSave: useCan("admin"), write });
  const form = useMemo(() => draft.value?.form ?? toForm(saved.settings), [draft.value, saved]);
  const errors = useMemo(() => findErrors(form, locale), [form, locale]);
  const settings = useMemo(() => (Object.keys(errors).length === 0 ? toSettings(form) : undefined), [form, errors]);
  const isDirty = settings === undefined || !sameSettings(settings, saved.settings);
  const base = draft.value?.base ?? saved;

  async function write(kept: Kept<LimiterDraft>): Promise<void> {
    const sent = kept.get();
    if (sent === undefined) return;
    if (Object.keys(findErrors(sent.form, locale)).length > 0) return toast(t.fixFields, { tone: "danger" });
    try {
      const revision = await saveKept(kept, (latest) => queryClient.setQueryData(settingsQuery.queryKey, latest));
      if (revision) toast(t.saved);
    } finally {
      await queryClient.invalidateQueries({ queryKey: ["limiter"] });
    }
  }

  function change(part: Partial<SettingsForm>): void {
    draft.set(withChange(draft.get(), part, saved, draft.isSaving));
  }

  function load({ revision, settings: earlier }: LimiterRevision): void {
    change({ maxConcurrentQuery: undefined, ...toForm(earlier) });
    toast(t.restored(revision));
  }

  const actions = (
    <>
      {isDirty && <Badge tone="warning">{t.unsaved}</Badge>}
      {isDirty && <DiscardButton draft={draft} />}
      {draft.canSave && (
        <Button variant="primary" isDisabled={!isDirty} isPending={draft.isSaving} onPress={draft.save}>
          {t.save}
        </Button>
      )}
    </>
  );

  return (
    <Page title={t.title} description={t.description} actions={actions}>
      {!draft.canSave && <Callout tone="neutral">{t.adminsOnly}</Callout>}
      <DraftNotices draft={isDirty ? draft : { ...draft, value: undefined, restoredAtMs: undefined }} />
      <SaveFailure draft={draft} />
      {isDirty && base.revision !== saved.revision && (
        <Callout
          tone="warning"
          title={t.changedMeanwhile(saved.author ?? "")}
          actions={
            <>
              <Button onPress={draft.discard}>{t.loadTheirs}</Button>
              <Button onPress={() => draft.set(onTopOf({ form, base }, saved))}>{t.keepMine}</Button>
            </>
          }
        >
          <SettingsSummary settings={saved.settings} />
        </Callout>
      )}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(28rem,2fr)_3fr]">
        <div className="flex min-w-0 flex-col gap-4">
          <PolicyForm draft={form} errors={errors} onChange={change} />
          <ParamsCard policy={settings?.policy} onChange={change} />
          <ClusterForm draft={form} errors={errors} onChange={change} />
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <SimulationCard settings={settings} saved={saved.settings} isDirty={isDirty} />
          <EnforcementCard
            isEnforced={saved.settings.enforce}
            enforce={form.enforce}
            onChange={(enforce) => change({ enforce })}
          />
          <HistoryCard onLoad={load} />
        </div>
      </div>
    </Page>
  );
}
