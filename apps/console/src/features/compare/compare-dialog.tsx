import { useQuery } from "@tanstack/react-query";
import type { Draft } from "@usher/simulator";
import { ChartLine, ExternalLink } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { ButtonLink } from "../../ui/button-link.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { workloadsQuery } from "../simulator/api.ts";
import { pickWorkload, plainSettings, rememberWorkload } from "../simulator/last-workload.ts";
import { messages as simulatorMessages } from "../simulator/messages.ts";
import { Caveats } from "../simulator/results/caveats.tsx";
import { RunState } from "../simulator/run-state.tsx";
import { NewWorkloadMenu } from "../simulator/setup/new-workload-menu.tsx";
import { WorkloadSelect } from "../simulator/setup/workload-select.tsx";
import { useRun } from "../simulator/use-run.ts";
import { ChangedGroups } from "./changed-groups.tsx";
import { ComparisonSummary } from "./comparison-summary.tsx";
import { messages } from "./messages.ts";

export function CompareDialog({ draft, onClose }: { draft: Draft; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const { noWorkloads, noWorkloadsHelp } = useMessages(simulatorMessages);
  const workloads = useQuery(workloadsQuery);
  const [wanted, setWanted] = useState<string>();

  function choose(id: string): void {
    rememberWorkload(id);
    setWanted(id);
  }

  return (
    <Dialog title={t.title} size="xl" onClose={onClose}>
      <QueryState query={workloads}>
        {(all) => {
          const workload = pickWorkload(all, wanted);
          return workload ? (
            <Replayed draft={draft} workloadId={workload.id}>
              <WorkloadSelect className="w-96 max-w-full" workloads={all} value={workload} onChange={choose} />
              <div className="mt-5">
                <NewWorkloadMenu onAdded={choose} />
              </div>
            </Replayed>
          ) : (
            <EmptyState icon={ChartLine} title={noWorkloads} description={noWorkloadsHelp}>
              <NewWorkloadMenu variant="primary" onAdded={choose} />
            </EmptyState>
          );
        }}
      </QueryState>
    </Dialog>
  );
}

function Replayed({
  draft,
  workloadId,
  children,
}: {
  draft: Draft;
  workloadId: string;
  children: ReactNode;
}): ReactElement {
  const t = useMessages(messages);
  const control = useRun({ ...plainSettings(workloadId), draft });
  return (
    <>
      <div className="flex flex-wrap items-start gap-2">
        {children}
        {control.run?.report && (
          <ButtonLink
            variant="ghost"
            className="mt-5 ml-auto"
            icon={ExternalLink}
            target="_blank"
            to="/simulator"
            search={{ run: control.run.id }}
          >
            {t.openInSimulator}
          </ButtonLink>
        )}
      </div>
      <RunState control={control}>
        {(run) => (
          <>
            <Caveats run={run} />
            <ComparisonSummary report={run.report} />
            <ChangedGroups key={run.id} run={run} />
          </>
        )}
      </RunState>
    </>
  );
}
