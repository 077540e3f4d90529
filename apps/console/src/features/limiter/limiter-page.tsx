import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { LimiterSettings } from "@usher/limiter";
import { type ReactElement, useMemo } from "react";
import { create } from "zustand";
import { useCan } from "../../api/session.ts";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { toast, toastError } from "../../ui/toast.tsx";
import { type LimiterRevision, saveSettings, settingsQuery } from "./api.ts";
import { EnforcementCard } from "./enforcement-card.tsx";
import { HistoryCard } from "./history-card.tsx";
import { messages } from "./messages.ts";
import { ParamsCard } from "./params-card.tsx";
import { ClusterForm, PolicyForm } from "./policy-form.tsx";
import { findErrors, mergeForms, type SettingsForm, sameSettings, toForm, toSettings } from "./settings-form.ts";
import { SettingsSummary } from "./settings-summary.tsx";
import { SimulationCard } from "./simulation-card.tsx";

interface Edit {
  draft: SettingsForm;
  /** What was saved when the edit began. */
  base: LimiterRevision;
}

// Outside the page, so that a visit to another page loses nothing.
const useEdit = create<Edit | undefined>(() => undefined);
const setEdit = (edit: Edit | undefined): void => useEdit.setState(edit, true);
addEventListener("beforeunload", (event) => useEdit.getState() && event.preventDefault());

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
  const canSave = useCan("admin");
  const queryClient = useQueryClient();
  // Until the first edit the form follows what is saved; after it, no refetch can overwrite the draft.
  const edit = useEdit();
  const draft = useMemo(() => edit?.draft ?? toForm(saved.settings), [edit, saved]);
  const errors = useMemo(() => findErrors(draft, locale), [draft, locale]);
  const settings = useMemo(() => (Object.keys(errors).length === 0 ? toSettings(draft) : undefined), [draft, errors]);
  const isDirty = settings === undefined || !sameSettings(settings, saved.settings);
  const base = edit?.base ?? saved;

  const save = useMutation({
    mutationFn: (given: LimiterSettings) => saveSettings(given, base.revision),
    onMutate: () => draft,
    onSuccess(revision, _given, sent): void {
      queryClient.setQueryData(settingsQuery.queryKey, revision);
      const now = useEdit.getState();
      setEdit(now && now.draft !== sent ? { ...now, base: revision } : undefined);
      toast(t.saved, { tone: "success" });
    },
    onError: toastError,
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["limiter"] }),
  });

  function change(part: Partial<SettingsForm>): void {
    const changed = { ...(useEdit.getState()?.draft ?? draft), ...part };
    setEdit(sameSettings(toSettings(changed), saved.settings) ? undefined : { draft: changed, base });
  }

  function discard(): void {
    setEdit(undefined);
    toast(t.discarded, { action: { label: t.undo, onAction: () => setEdit(edit) } });
  }

  function load({ revision, settings: earlier }: LimiterRevision): void {
    change({ maxConcurrentQuery: undefined, ...toForm(earlier) });
    toast(t.restored(revision));
  }

  const actions = (
    <>
      {isDirty && <Badge tone="warning">{t.unsaved}</Badge>}
      <Button isDisabled={!isDirty} onPress={discard}>
        {t.discard}
      </Button>
      {canSave && (
        <Button
          variant="primary"
          isDisabled={!isDirty}
          isPending={save.isPending}
          onPress={() => (settings ? save.mutate(settings) : toast(t.fixFields, { tone: "danger" }))}
        >
          {t.save}
        </Button>
      )}
    </>
  );

  return (
    <Page title={t.title} description={t.description} actions={actions}>
      {!canSave && <Callout tone="neutral">{t.adminsOnly}</Callout>}
      {isDirty && base.revision !== saved.revision && (
        <Callout
          tone="warning"
          title={t.changedMeanwhile(saved.author ?? "")}
          actions={
            <>
              <Button onPress={discard}>{t.loadTheirs}</Button>
              <Button
                onPress={() =>
                  setEdit({ draft: mergeForms(toForm(base.settings), draft, toForm(saved.settings)), base: saved })
                }
              >
                {t.keepMine}
              </Button>
            </>
          }
        >
          <SettingsSummary settings={saved.settings} />
        </Callout>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(28rem,2fr)_3fr]">
        <div className="flex min-w-0 flex-col gap-4">
          <PolicyForm draft={draft} errors={errors} onChange={change} />
          <ParamsCard policy={settings?.policy} onChange={change} />
          <ClusterForm draft={draft} errors={errors} onChange={change} />
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <SimulationCard settings={settings} saved={saved.settings} isDirty={isDirty} />
          <EnforcementCard
            isEnforced={saved.settings.enforce}
            enforce={draft.enforce}
            onChange={(enforce) => change({ enforce })}
          />
          <HistoryCard onLoad={load} />
        </div>
      </div>
    </Page>
  );
}
