import { useQuery } from "@tanstack/react-query";
import type { Pool } from "@usher/engine";
import type { Summary } from "@usher/simulator";
import { RotateCcw } from "lucide-react";
import { type ComponentType, memo, type ReactElement, useMemo, useState } from "react";
import { poolsQuery } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { useFormat } from "../../../ui/use-format.ts";
import type { ConditionResults } from "../explanation/condition-result.ts";
import { DrainChart } from "./drain-chart.tsx";
import { messages } from "./messages.ts";
import { MockServers } from "./mock-servers.tsx";
import { PickedRequest } from "./picked-request.tsx";
import { RequestForm } from "./request-form.tsx";
import { RequestPicker } from "./request-picker.tsx";
import type { Witness } from "./setup.ts";
import { SpentFields } from "./spent-fields.tsx";
import type { TriedDraft } from "./tried-draft.ts";
import type { Run } from "./use-dry-run.ts";
import { changedByDraft, type DryRunRequest, useExplained, useRun } from "./use-dry-run.ts";
import { useSetup } from "./use-setup.ts";

const COUNTED = ["started", "denied", "unserved", "throttled", "unknownPool"] as const;

function RunSummary({ run, changedCount }: { run: Run; changedCount: number }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { waiting, heldNow } = run.scenario;
  // The seats held now stay held in a dry run, though live they will come back.
  const stillWaiting = heldNow ? t.waitOn : t.neverStart;

  function describe({ jobs, figures, waits: holds }: Summary): string {
    const counts = COUNTED.filter((name) => jobs[name] > 0).map((name) =>
      (waiting && name === "unserved" ? stillWaiting : t.jobCounts[name])(jobs[name]),
    );
    const wait = jobs.waited > 0 && t.waited(jobs.waited, format.duration(figures.maxWaitMs));
    const hold = holds.count > 0 && t.longestHold(format.duration(holds.worstMs));
    return [...counts, wait, hold].filter(Boolean).join(" · ");
  }

  const line = describe(run.summary);
  const withoutDraft = run.withoutDraft && describe(run.withoutDraft.summary);
  return (
    <div role="status">
      <p className="font-semibold">{line}</p>
      {withoutDraft && (
        <p className="text-xs text-muted">
          {changedCount === 0
            ? t.changesNothing
            : t.changes(changedCount, withoutDraft === line ? undefined : withoutDraft)}
        </p>
      )}
    </div>
  );
}

interface DryRunPanelProps {
  /** Undefined while it has errors, null to run the saved rules alone. It must keep its identity between edits. */
  draft: TriedDraft | undefined | null;
  /** Loaded into the controls whenever it is another object. */
  witness?: Witness;
  /** Gets the results of the draft's conditions for the picked request. It must keep its identity. */
  onConditions?: (results: ConditionResults | undefined) => void;
  /** Stands beside the picked request, to keep it as a check. */
  KeepButton: ComponentType<DryRunRequest>;
}

const TYPING_PAUSE_MS = 120;

const DryRun = memo(function DryRun({
  draft,
  witness,
  onConditions,
  KeepButton,
  pools,
}: DryRunPanelProps & { pools: Pool[] }): ReactElement {
  const t = useMessages(messages);
  const { setup, scenario, errors, hasChoices, choose, reset } = useSetup(draft, pools, witness);
  const input = useMemo(() => scenario && { scenario, draft: draft ?? undefined }, [scenario, draft]);
  const settledInput = useDebounced(input, TYPING_PAUSE_MS);
  const running = useRun(settledInput);
  const run = scenario && running.data;

  const changed = useMemo(() => (run ? changedByDraft(run) : []), [run]);

  // Until one is picked: a witness's own request, or else the first that the draft changes.
  const [chosen, pick] = useState<number>();
  const usualPick = setup.leadUp.requests.length || (changed[0] ?? 0);
  const [pickedIn, setPickedIn] = useState(witness);
  if (witness !== pickedIn) {
    setPickedIn(witness);
    pick(undefined);
  }
  const picked = Math.min(chosen ?? usualPick, (run?.results.length ?? 1) - 1);
  const explaining = useExplained(run, picked);
  const explained = run && explaining.data;
  const isCurrent = input === settledInput && !running.isPlaceholderData && !explaining.isPlaceholderData;
  const error = running.error ?? explaining.error;

  const resetButton = hasChoices && (
    <Button size="sm" variant="ghost" icon={RotateCcw} onPress={reset}>
      {t.reset}
    </Button>
  );
  const withDraft = draft && "vendor" in draft.document ? t.ofReservation : t.description;
  return (
    <Card title={t.title} description={draft === null ? t.savedOnly : withDraft} actions={resetButton}>
      <RequestForm setup={setup} pools={pools} errors={errors} onChoose={choose} />
      <MockServers
        setup={setup}
        summary={run?.summary}
        withoutDraft={run?.withoutDraft?.summary}
        traces={explained?.result.trace.servers}
        errors={errors}
        onChoose={choose}
      />
      <SpentFields fields={setup.spent} errors={errors} onChoose={choose} />
      {/* Below the controls, which must not move as these come and go. */}
      {draft === undefined && <Callout tone="neutral">{t.draftHasErrors}</Callout>}
      {draft?.document.enabled === false && <Callout tone="neutral">{t.draftIsDisabled}</Callout>}
      {!scenario && <Callout tone="warning">{t.setupHasErrors}</Callout>}
      {error && (
        <ErrorState title={t.failed} error={error} onRetry={running.error ? running.refetch : explaining.refetch} />
      )}
      {run && (
        <div aria-busy={!isCurrent} className="-mx-4 flex flex-col gap-3 border-t px-4 pt-3">
          <RunSummary run={run} changedCount={changed.length} />
          {run.scenario.waiting && <DrainChart run={run} picked={picked} onPick={pick} />}
          {run.results.length > 1 && <RequestPicker run={run} picked={picked} onPick={pick} />}
          {explained && (
            <PickedRequest
              explained={explained}
              isCurrent={isCurrent}
              onConditions={onConditions}
              KeepButton={KeepButton}
            />
          )}
        </div>
      )}
    </Card>
  );
});

/** Runs the unsaved draft with the saved rules, on mock servers, as it is edited. */
export function DryRunPanel({ draft, ...props }: DryRunPanelProps): ReactElement {
  const settledDraft = useDebounced(draft, TYPING_PAUSE_MS);
  return (
    <QueryState query={useQuery(poolsQuery)}>
      {({ pools }) => <DryRun {...props} draft={settledDraft} pools={pools} />}
    </QueryState>
  );
}
