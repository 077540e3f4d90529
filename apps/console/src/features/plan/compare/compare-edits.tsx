import { useQuery } from "@tanstack/react-query";
import type { Edit } from "@usher/engine";
import { ChartLine, ExternalLink } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { recentWorkloadQuery, workloadsQuery } from "../../../api/simulation.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { type DraftEdit, plainEdits } from "../../policy/draft/edits.ts";
import { pickForComparing, plainSettings, rememberWorkload } from "../simulator/last-workload.ts";
import { messages as simulatorMessages } from "../simulator/messages.ts";
import { Caveats } from "../simulator/results/caveats.tsx";
import { DesktopsCard } from "../simulator/results/desktops-card.tsx";
import { Figures } from "../simulator/results/figures.tsx";
import { GainsAndLosses } from "../simulator/results/gains-and-losses.tsx";
import { PoolsCard } from "../simulator/results/pools-card.tsx";
import { RunState } from "../simulator/run-state.tsx";
import { NewWorkloadMenu } from "../simulator/setup/new-workload-menu.tsx";
import { WorkloadSelect } from "../simulator/setup/workload-select.tsx";
import { useRun } from "../simulator/use-run.ts";
import { messages } from "./messages.ts";

interface CompareEditsProps {
  edits: readonly Edit[];
  /** Left out, recent live traffic, or without much of that a stored workload. */
  workloadId?: string;
}

/** What these edits would have done to a workload. It starts at once. */
export function CompareEdits({ edits, workloadId }: CompareEditsProps): ReactElement {
  const { noWorkloads, noWorkloadsHelp } = useMessages(simulatorMessages);
  const stored = useQuery(workloadsQuery);
  const recent = useQuery(recentWorkloadQuery);
  const [wanted, setWanted] = useState(workloadId);

  function choose(id: string): void {
    rememberWorkload(id);
    setWanted(id);
  }

  return (
    <QueryState query={stored}>
      {(listed) => {
        if (!recent.isSuccess && !listed.some(({ id }) => id === wanted)) {
          return recent.error ? <ErrorState error={recent.error} onRetry={recent.refetch} /> : <LoadingState />;
        }
        const all = recent.data ? [recent.data, ...listed.filter(({ id }) => id !== recent.data?.id)] : listed;
        const workload = pickForComparing(listed, recent.data, wanted);
        return workload ? (
          <Compared edits={edits} workloadId={workload.id}>
            <WorkloadSelect className="w-96 max-w-full" workloads={all} value={workload} onChange={choose} />
            <div className="sm:mt-5">
              <NewWorkloadMenu onAdded={choose} />
            </div>
          </Compared>
        ) : (
          <EmptyState icon={ChartLine} title={noWorkloads} description={noWorkloadsHelp}>
            <NewWorkloadMenu variant="primary" onAdded={choose} />
          </EmptyState>
        );
      }}
    </QueryState>
  );
}

function Compared({
  edits,
  workloadId,
  children,
}: Required<CompareEditsProps> & { children: ReactNode }): ReactElement {
  const t = useMessages(messages);
  const control = useRun({ ...plainSettings(workloadId), edits: plainEdits(edits as DraftEdit[]) });
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div className="flex flex-wrap items-start gap-2">
        {children}
        {control.run?.report && (
          <ButtonLink
            variant="ghost"
            className="ml-auto sm:mt-5"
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
            <Caveats report={run.report} />
            <Figures report={run.report} />
            <GainsAndLosses key={run.id} run={run} />
            <DesktopsCard run={run} />
            <PoolsCard report={run.report} />
          </>
        )}
      </RunState>
    </div>
  );
}
