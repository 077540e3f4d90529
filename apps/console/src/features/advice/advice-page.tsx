import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Lightbulb } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { download } from "../../ui/download.ts";
import { EmptyState } from "../../ui/empty-state.tsx";
import { LoadingState } from "../../ui/loading-state.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { SegmentedControl } from "../../ui/segmented-control.tsx";
import { Select } from "../../ui/select.tsx";
import { toastError } from "../../ui/toast.tsx";
import { recentWorkloadQuery, type WorkloadInfo, workloadsQuery } from "../simulator/api.ts";
import { pickWorkload, rememberWorkload } from "../simulator/last-workload.ts";
import { NewWorkloadMenu } from "../simulator/setup/new-workload-menu.tsx";
import { WorkloadSelect } from "../simulator/setup/workload-select.tsx";
import { messages } from "./messages.ts";
import { RuleAdvice } from "./rules/rule-advice.tsx";
import { SeatAdvice } from "./seats/seat-advice.tsx";
import { askAdvice, type Demand } from "./use-advice.ts";
import { usePageSearch } from "./use-page-search.ts";

const TOPICS = ["seats", "rules"] as const;
const DEMAND_PERCENTS = ["50", "75", "90", "100", "110", "125", "150", "200", "300"];

function ScenarioButton({ demand }: { demand: Demand }): ReactElement {
  const t = useMessages(messages);
  const { mutate, isPending } = useMutation({
    mutationFn: async () => (await askAdvice("scenario", demand, {})).blob(),
    onSuccess: (json) => download("usher-scenario.json", json, "application/json"),
    onError: toastError,
  });
  return (
    <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
      {t.reproduce}
      <Button size="sm" variant="ghost" icon={Download} isPending={isPending} onPress={() => mutate()}>
        {t.downloadScenario}
      </Button>
    </p>
  );
}

function Advice({ workloads }: { workloads: WorkloadInfo[] }): ReactElement {
  const t = useMessages(messages);
  const [search, change] = usePageSearch();
  const topic = TOPICS.find((each) => each === search.topic) ?? "seats";
  const percent = DEMAND_PERCENTS.find((each) => each === search.demand) ?? "100";
  const workload = pickWorkload(workloads, search.workload);

  function choose(id: string): void {
    rememberWorkload(id);
    change({ workload: id, pool: undefined, server: undefined });
  }

  if (workload === undefined) {
    return (
      <EmptyState icon={Lightbulb} title={t.noHistory} description={t.noHistoryHelp} className="card">
        <NewWorkloadMenu variant="primary" onAdded={choose} />
      </EmptyState>
    );
  }
  const demand = { workloadId: workload.id, demand: Number(percent) / 100 };
  return (
    <>
      <div className="card flex flex-wrap items-start gap-4 p-4">
        <div className="field">
          <span aria-hidden className="field-label">
            {t.question}
          </span>
          <SegmentedControl
            label={t.question}
            value={topic}
            options={TOPICS.map((value) => ({ value, label: t.topics[value] }))}
            onChange={(value) => change({ topic: value })}
          />
        </div>
        <WorkloadSelect className="w-96 max-w-full" workloads={workloads} value={workload} onChange={choose} />
        <Select
          label={t.demand}
          className="w-44"
          value={percent}
          options={DEMAND_PERCENTS.map((value) => ({ value, label: t.demandOption(Number(value) - 100) }))}
          onChange={(value) => change({ demand: value })}
        />
      </div>
      {workload.source === "generated" && <Callout tone="warning">{t.madeUp}</Callout>}
      {topic === "seats" ? <SeatAdvice demand={demand} /> : <RuleAdvice demand={demand} />}
      <ScenarioButton demand={demand} />
    </>
  );
}

export function AdvicePage(): ReactElement {
  const t = useMessages(messages);
  const stored = useQuery(workloadsQuery);
  const recent = useQuery(recentWorkloadQuery);
  return (
    <Page title={t.title} description={t.description}>
      <QueryState query={stored}>
        {(listed) =>
          recent.isPending ? <LoadingState /> : <Advice workloads={recent.data ? [...listed, recent.data] : listed} />
        }
      </QueryState>
    </Page>
  );
}
