import { type ComponentType, type ReactElement, useEffect } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { type ConditionResults, conditionResults, serverNamesOf } from "../explanation/condition-result.ts";
import { Explanation } from "../explanation/explanation.tsx";
import { JobStory } from "../explanation/story.tsx";
import { messages } from "./messages.ts";
import type { DryRunRequest, Explained } from "./use-dry-run.ts";

interface PickedRequestProps {
  explained: Explained;
  /** False while the explanation is that of an earlier draft, whose paths may name other conditions. */
  isCurrent: boolean;
  onConditions?: (results: ConditionResults | undefined) => void;
  KeepButton: ComponentType<DryRunRequest>;
}

export function PickedRequest({ explained, isCurrent, onConditions, KeepButton }: PickedRequestProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const locale = useLocale();
  const { run, index, result, dependsOnHolders } = explained;
  const { trace } = result;
  const { startMs = 0, waitedMs = 0 } = result;
  const held = startMs - waitedMs - (run.scenario.requests[index]?.atMs ?? 0);
  const document = run.draft?.document;

  useEffect(() => {
    const traces = document && "then" in document ? trace.rules : trace.reservations;
    const traced = traces.find(({ id }) => id === document?.id);
    if (!isCurrent || !traced) return;
    onConditions?.(conditionResults(traced.conditions, serverNamesOf(trace), locale));
    return () => onConditions?.(undefined);
  }, [trace, document, isCurrent, locale, onConditions]);

  return (
    <>
      <div className="flex min-h-7 items-center justify-between gap-2">
        <h3 className="font-semibold">{t.requestPosition(index + 1, run.results.length)}</h3>
        {/* A check judges the first answer. */}
        {!run.scenario.waiting && !dependsOnHolders && (
          <KeepButton scenario={run.scenario} index={index} result={result} />
        )}
      </div>
      {dependsOnHolders && <p className="text-xs text-muted">{t.dependsOnHolders}</p>}
      {result.outcome === "ThrottleDeferred" && <Callout tone="warning">{t.gaveUp}</Callout>}
      {held > 0 && <p>{(result.deferrals ? t.deferred : t.heldFor)(format.duration(held))}</p>}
      {run.scenario.waiting && result.story && (
        <JobStory story={result.story} start={Date.parse(run.scenario.start)} timeZone={run.scenario.timeZone} />
      )}
      {/* It is long, and starts out of view on most screens. The padding keeps focus rings from being clipped. */}
      <div className="-m-1 p-1 [contain-intrinsic-height:auto_30rem] [content-visibility:auto]">
        <Explanation trace={trace} edits={run.draft?.edits} />
      </div>
    </>
  );
}
