import type { RequestResult } from "@usher/simulator";
import { type ReactElement, useEffect } from "react";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Callout } from "../../ui/callout.tsx";
import { KeepCheckButton } from "../checks/keep-check-button.tsx";
import { type ConditionResults, conditionResults, serverNamesOf } from "../explanation/condition-result.ts";
import { Explanation } from "../explanation/explanation.tsx";
import { messages } from "./messages.ts";
import type { Explained } from "./use-dry-run.ts";

interface PickedRequestProps {
  explained: Explained;
  /** False while the explanation is that of an earlier draft, whose paths may name other conditions. */
  isCurrent: boolean;
  onConditions?: (results: ConditionResults | undefined) => void;
}

export function PickedRequest({ explained, isCurrent, onConditions }: PickedRequestProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const locale = useLocale();
  const { run, index, trace } = explained;
  const result = run.results[index] as RequestResult;
  const heldMs = (result.startMs ?? 0) - (run.scenario.requests[index]?.atMs ?? 0);
  const ruleId = run.draft?.rule?.id;
  const reservationId = run.draft?.reservation?.id;

  useEffect(() => {
    const traced =
      trace.rules.find(({ id }) => id === ruleId) ?? trace.reservations.find(({ id }) => id === reservationId);
    if (!isCurrent || !traced) return;
    onConditions?.(conditionResults(traced.conditions, serverNamesOf(trace), locale));
    return () => onConditions?.(undefined);
  }, [trace, ruleId, reservationId, isCurrent, locale, onConditions]);

  return (
    <>
      <div className="flex min-h-7 items-center justify-between gap-2">
        <h3 className="font-semibold">{t.requestOf(index + 1, run.results.length)}</h3>
        <KeepCheckButton scenario={run.scenario} index={index} result={result} />
      </div>
      {result.outcome === "ThrottleDeferred" && <Callout tone="warning">{t.gaveUp}</Callout>}
      {heldMs > 0 && <p>{t.heldFor(format.duration(heldMs))}</p>}
      <Explanation trace={trace} draftRuleId={ruleId} draftReservationId={reservationId} />
    </>
  );
}
