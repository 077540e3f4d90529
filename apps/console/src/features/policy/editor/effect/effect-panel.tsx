import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { ApiError } from "../../../../api/api-error.ts";
import { useCan } from "../../../../api/session.ts";
import { refreshLibrary, type WorkloadInfo } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { toCondition } from "../model/tree-condition.ts";
import { useDraftPart, useEditor } from "../state/editor-context.ts";
import { EffectChart } from "./effect-chart.tsx";
import { EffectNotes } from "./effect-notes.tsx";
import { EffectSentence } from "./effect-sentence.tsx";
import type { OpenedFigure } from "./jobs-dialog.tsx";
import { messages } from "./messages.ts";
import { useConditionCounts, variesOverTime } from "./use-condition-counts.ts";
import { useDraftEffect } from "./use-draft-effect.ts";
import { useEarlyReview } from "./use-early-review.ts";
import { useWorkload, type WorkloadChoice } from "./use-workload.ts";

const JobsDialog = onDemand(async () => (await import("./jobs-dialog.tsx")).JobsDialog);
const ImportHistoryDialog = onDemand(
  async () => (await import("../../../setup/imports/history/import-history-dialog.tsx")).ImportHistoryDialog,
);

function Frame({ isBusy, children }: { isBusy: boolean; children: ReactNode }): ReactElement {
  return (
    <section
      aria-label={useMessages(messages).effect}
      aria-busy={isBusy}
      className="flex min-w-0 flex-1 items-center gap-x-6 gap-y-2 max-sm:flex-wrap"
    >
      {children}
    </section>
  );
}

function Failure({ error, onRetry }: { error: Error; onRetry: () => void }): ReactElement {
  const t = useMessages(messages);
  return (
    <span className="text-danger">
      {t.failed(error.message)}{" "}
      <button type="button" className="link" onClick={onRetry}>
        {t.tryAgain}
      </button>
    </span>
  );
}

function NoHistory({ onAdded }: { onAdded: (id: string) => void }): ReactElement {
  const t = useMessages(messages);
  const [isImporting, setImporting] = useState(false);
  return (
    <Frame isBusy={false}>
      <p className="flex-1 basis-60 text-muted">{t.noHistory}</p>
      {useCan("editor") && <Button onPress={() => setImporting(true)}>{t.importHistory}</Button>}
      {isImporting && (
        <ImportHistoryDialog
          onOpenChange={() => setImporting(false)}
          onImported={(id) => refreshLibrary().then(() => onAdded(id))}
        />
      )}
    </Frame>
  );
}

function Period({ workload, choice }: { workload: WorkloadInfo; choice: WorkloadChoice }): ReactElement {
  const t = useMessages(messages);
  const { date } = useFormat();
  const { id, start, spanMs, requests } = workload;
  return (
    <>
      <select
        aria-label={t.history}
        value={id}
        onChange={(event) => choice.choose(event.target.value)}
        className="glyph glyph-open h-6 max-w-full cursor-pointer appearance-none truncate rounded-xs bg-surface pr-6 font-medium text-ink field-sizing-content sm:max-w-64"
      >
        {choice.workloads.map((each) => (
          <option key={each.id} value={each.id}>
            {each.name}
          </option>
        ))}
      </select>
      <span className="leading-6">{t.covers(date(start), date(Date.parse(start) + spanMs), requests)}</span>
    </>
  );
}

function OnWorkload({ workload, choice }: { workload: WorkloadInfo; choice: WorkloadChoice }): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const review = useEarlyReview();
  const { tried, draft } = review;
  const counted = useConditionCounts(review, workload);
  const { data, error, isPlaceholderData, isPending, refetch } = useDraftEffect(tried, workload);
  const isBehind = useDraftPart((present) => present !== draft);
  const [opened, setOpened] = useState<OpenedFigure>();

  useEffect(() => {
    store.state.setState({ workloadId: workload.id });
    return () => store.state.setState({ workloadId: undefined });
  }, [store, workload.id]);

  // Someone has deleted the workload, or newer copies of live traffic have taken its place.
  const isGone = error instanceof ApiError && error.status === 404;
  const reload = useEffectEvent(choice.reload);
  useEffect(() => void (isGone && reload()), [isGone]);

  const answer = tried && !error && data?.tried ? { ...data, tried: data.tried } : undefined;
  const isBusy = isBehind || (tried !== undefined && (isPending || isPlaceholderData));
  const otherEdits = tried?.edits.filter(({ id }) => id !== tried.document.id && id !== draft.seen?.document.id).length;

  function describe(): ReactNode {
    if (error) return <Failure error={error} onRetry={refetch} />;
    if (answer) {
      const open = (figure: OpenedFigure["figure"]): void =>
        setOpened({ figure, tried: answer.tried, workloadId: answer.workload.id });
      return <EffectSentence effect={answer.effect} tried={answer.tried} onOpen={open} />;
    }
    if (tried) return t.replaying;
    if (counted === undefined || draft.kind !== "rule") return t.unfinished;
    const matches = counted > 0 ? t.matches(counted, variesOverTime(toCondition(draft.when))).join("") : t.matchesNone;
    return matches + t.separator + t.unfinished;
  }

  return (
    <Frame isBusy={isBusy}>
      <div className="min-w-0 flex-1 basis-60">
        <p aria-live="polite" className="min-h-10 wrap-anywhere in-aria-busy:text-muted">
          {describe()}
        </p>
        <div className="flex flex-wrap items-start gap-x-3 text-xs text-muted">
          <Period workload={workload} choice={choice} />
          {Boolean(otherEdits) && <span className="leading-6">{t.withOthers(otherEdits ?? 0)}</span>}
          {answer && <EffectNotes caveats={answer.effect.caveats} />}
          <span className="invisible ml-auto leading-6 in-aria-busy:visible">{t.updating}</span>
        </div>
      </div>
      {answer && <EffectChart series={answer.effect.series} start={answer.workload.start} />}
      {opened && <JobsDialog {...opened} onClose={() => setOpened(undefined)} />}
    </Frame>
  );
}

/** What the draft would have done to the site's own jobs, kept current as it is typed. */
export function EffectPanel(): ReactElement {
  const t = useMessages(messages);
  const choice = useWorkload();
  const { workload, error } = choice;
  if (workload) return <OnWorkload workload={workload} choice={choice} />;
  if (workload === null) return <NoHistory onAdded={choice.choose} />;
  return (
    <Frame isBusy={error === null}>
      <p className="text-muted">{error ? <Failure error={error} onRetry={choice.reload} /> : t.replaying}</p>
    </Frame>
  );
}
