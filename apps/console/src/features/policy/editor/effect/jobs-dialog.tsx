import type { RowFilter } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Dialog } from "../../../../ui/dialog.tsx";
import { SearchField } from "../../../../ui/search-field.tsx";
import { useDebounced } from "../../../../ui/use-debounced.ts";
import { plainSettings } from "../../../plan/simulator/last-workload.ts";
import { messages as resultMessages } from "../../../plan/simulator/results/messages.ts";
import { RequestTable } from "../../../plan/simulator/results/request-table.tsx";
import { RunState } from "../../../plan/simulator/run-state.tsx";
import { useRun } from "../../../plan/simulator/use-run.ts";
import type { TriedDraft } from "../../dry-run/tried-draft.ts";
import type { FigureName } from "./effect-sentence.tsx";
import { messages } from "./messages.ts";
import { kindOf } from "./use-draft-effect.ts";

export interface OpenedFigure {
  figure: FigureName;
  tried: TriedDraft;
  workloadId: string;
}

function filterFor({ figure, tried }: OpenedFigure): RowFilter {
  if (figure === "cost") return { show: "changed" };
  if (figure === "lostSeat" || figure === "gainedSeat") return { change: figure };
  if (figure !== "matched" && figure !== "desktopsMatched") return { change: figure, source: "jobs" };
  return { [kindOf(tried)]: tried.document.id, source: figure === "matched" ? "jobs" : "desktops" };
}

/** The requests behind one figure, from the run that Compare would make, so that each can be explained. */
export function JobsDialog({ onClose, ...opened }: OpenedFigure & { onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const { searchRequests } = useMessages(resultMessages);
  const control = useRun({ ...plainSettings(opened.workloadId), edits: opened.tried.edits });
  const [text, setText] = useState("");
  const search = useDebounced(text).slice(0, 200);
  return (
    <Dialog title={t.titles[opened.figure]} size="xl" onClose={onClose}>
      <RunState control={control}>
        {(run) => (
          <>
            <div className="flex flex-wrap items-center justify-between gap-2">
              <p className="text-xs text-muted">{t.rowsHelp}</p>
              <SearchField label={searchRequests} className="w-60" value={text} onChange={setText} />
            </div>
            <div className="card relative overflow-x-auto">
              <RequestTable run={run} filter={{ ...filterFor(opened), ...(search && { search }) }} pageSize={10} />
            </div>
          </>
        )}
      </RunState>
    </Dialog>
  );
}
