import { useQuery } from "@tanstack/react-query";
import type { Trace } from "@usher/engine";
import type { Row, Side } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { Explanation } from "../../explanation/explanation.tsx";
import { OF_FINISHED_RUN, runApi } from "../api.ts";
import type { FinishedRun } from "../run-state.tsx";
import { messages } from "./messages.ts";
import { SideSwitch } from "./side-switch.tsx";

interface ExplanationDialogProps {
  run: FinishedRun;
  row: Row;
  onClose: () => void;
}

export function ExplanationDialog({ run: { id, settings }, row, onClose }: ExplanationDialogProps): ReactElement {
  const t = useMessages(messages);
  const { duration } = useFormat();
  const [side, setSide] = useState<Side>(row.draft ? "draft" : "saved");
  const explanation = useQuery({
    ...OF_FINISHED_RUN,
    queryKey: ["simulation", "explanation", id, row.index, side],
    queryFn: async () =>
      (await json(runApi.explanation.$get({ param: { id }, query: { index: `${row.index}`, side } }))).trace as Trace,
  });
  const edits = side === "draft" ? settings.edits : undefined;
  const { outcome, refusal, waitMs } = row[side] ?? row.saved;

  // A trace ends with the admission; these happened later.
  function afterwards(): string | undefined {
    if (outcome === "ThrottleDeferred") return t.gaveUp(settings.maxRetries);
    if (refusal?.cause === "outage") return t.wentDown;
    return waitMs ? t.wasHeld(duration(waitMs)) : undefined;
  }

  return (
    <Dialog title={t.requestNumber(row.index + 1)} size="lg" onClose={onClose}>
      {row.draft && <SideSwitch value={side} onChange={setSide} />}
      {afterwards() && <Callout tone={refusal ? "warning" : "neutral"}>{afterwards()}</Callout>}
      <QueryState query={explanation}>{(trace) => <Explanation trace={trace} edits={edits} />}</QueryState>
    </Dialog>
  );
}
