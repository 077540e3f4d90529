import { useQuery } from "@tanstack/react-query";
import type { ExplainedRow, Row, Side } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { json } from "../../../../api/client.ts";
import { OF_FINISHED_RUN, runApi } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Dialog } from "../../../../ui/dialog.tsx";
import { QueryState } from "../../../../ui/query-state.tsx";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { Explanation } from "../../../policy/explanation/explanation.tsx";
import { JobStory } from "../../../policy/explanation/story.tsx";
import type { FinishedRun } from "../use-run.ts";
import { messages } from "./messages.ts";
import { SideSwitch } from "./side-switch.tsx";

interface ExplanationDialogProps {
  run: FinishedRun;
  row: Row;
  onClose: () => void;
}

const STAGES = ["asked", "admitted"] as const;

/** One job's story, and the decisions in it. */
export function ExplanationDialog({ run, row, onClose }: ExplanationDialogProps): ReactElement {
  const t = useMessages(messages);
  const { duration } = useFormat();
  const { id, settings, report, timeZone } = run;
  const [side, setSide] = useState<Side>(row.draft ? "draft" : "saved");
  const [stage, setStage] = useState<(typeof STAGES)[number]>("asked");
  const explanation = useQuery({
    ...OF_FINISHED_RUN,
    queryKey: ["simulation", "explanation", id, row.index, side],
    queryFn: async () =>
      (await json(runApi.explanation.$get({ param: { id }, query: { index: `${row.index}`, side } }))) as ExplainedRow,
  });
  const { job, priority, timeLimitMs, recordedWaitMs } = row.request;
  const facts = [
    job && t.job(job),
    priority && t.priority(priority),
    timeLimitMs && t.timeLimit(duration(timeLimitMs)),
    recordedWaitMs !== undefined && t.recordedWait(duration(recordedWaitMs)),
  ].filter(Boolean);

  return (
    <Dialog title={t.requestNumber(row.index + 1)} size="lg" onClose={onClose}>
      {row.draft && <SideSwitch value={side} onChange={setSide} />}
      {facts.length > 0 && <p className="text-muted wrap-anywhere">{facts.join(" · ")}</p>}
      <QueryState query={explanation}>
        {({ trace, story }) => (
          <>
            <JobStory story={story} start={Date.parse(report.workload.start)} timeZone={timeZone} />
            {story.admission && (
              <SegmentedControl
                label={t.decision}
                value={stage}
                onChange={setStage}
                options={STAGES.map((value) => ({ value, label: t.moments[value] }))}
              />
            )}
            {trace ? (
              <Explanation
                trace={stage === "admitted" ? (story.admission ?? trace) : trace}
                edits={side === "draft" ? settings.edits : undefined}
              />
            ) : (
              <p className="text-muted">{t.notDecided}</p>
            )}
          </>
        )}
      </QueryState>
    </Dialog>
  );
}
