import { useMutation, useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { Download, Lightbulb } from "lucide-react";
import type { ReactElement } from "react";
import { type WorkloadInfo, workloadsQuery } from "../../../api/simulation.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { download } from "../../../ui/download.ts";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { SEARCH, useChangeSearch } from "../../../ui/search.ts";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { Select } from "../../../ui/select.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { NewWorkloadMenu } from "../simulator/setup/new-workload-menu.tsx";
import { messages } from "./messages.ts";
import { RuleAdvice } from "./rules/rule-advice.tsx";
import { SeatAdvice } from "./seats/seat-advice.tsx";
import { askAdvice, type Demand } from "./use-advice.ts";
import { LIVE_PERIODS, useWorkloadChoice } from "./use-workload-choice.ts";

function ScenarioButton({ demand }: { demand: Demand }): ReactElement {
  const t = useMessages(messages);
  const { mutate, isPending } = useMutation({
    mutationFn: async () => (await askAdvice("scenario", demand, {})).blob(),
    onSuccess: (json) => download("usher-scenario.json", json, "application/json"),
    onError: toastError,
  });
  return (
    <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted print:hidden">
      {t.reproduce}
      <Button size="sm" variant="ghost" icon={Download} isPending={isPending} onPress={() => mutate()}>
        {t.downloadScenario}
      </Button>
    </p>
  );
}

function Advice({ workloads }: { workloads: WorkloadInfo[] }): ReactElement {
  const t = useMessages(messages);
  const { number, date } = useFormat();
  const { topic = "seats", demand: percent = "100" } = useSearch({ from: "/app/advice" });
  const change = useChangeSearch<"advice">();
  const { id, isLive, query, choose } = useWorkloadChoice(workloads);
  const workload = query.data;

  const extent = ({ requests, start, spanMs }: WorkloadInfo): string =>
    t.extent(number(requests), date(start), date(Date.parse(start) + spanMs));
  const isUnlisted = workload && !isLive && !workloads.some((each) => each.id === id);
  const options = [
    ...(isUnlisted ? [workload, ...workloads] : workloads).map((each) => ({
      value: each.id,
      label: each.name,
      description: extent(each),
    })),
    ...LIVE_PERIODS.map((period) => ({ value: period.id, label: t.live(period.weeks) })),
  ];
  const chosen = options.find(({ value }) => value === id);

  function renderAdvice(found: WorkloadInfo | null): ReactElement {
    if (found === null && !isLive) return <Callout tone="warning">{t.deleted}</Callout>;
    if (found === null) {
      return (
        <EmptyState icon={Lightbulb} title={t.noHistory} description={t.noHistoryHelp} className="card">
          <ButtonLink to="/start">{t.addHistory}</ButtonLink>
        </EmptyState>
      );
    }
    const demand = { workloadId: found.id, demand: Number(percent) / 100 };
    const whatIf = t.demandOption(Number(percent) - 100);
    return (
      <>
        <p className="hidden font-medium print:block">
          {[chosen?.label, extent(found), whatIf, t.printed(date(Date.now()))].join(" · ")}
        </p>
        {found.source === "generated" && <Callout tone="warning">{t.madeUp}</Callout>}
        {topic === "seats" ? <SeatAdvice demand={demand} /> : <RuleAdvice demand={demand} />}
        <ScenarioButton demand={demand} />
      </>
    );
  }

  return (
    <>
      <div className="card flex flex-wrap items-start gap-4 p-4 print:hidden">
        <div className="field">
          <span aria-hidden className="field-label">
            {t.question}
          </span>
          <SegmentedControl
            label={t.question}
            value={topic}
            options={SEARCH.advice.topic.map((value) => ({ value, label: t.topics[value] }))}
            onChange={(value) => change({ topic: value })}
          />
        </div>
        <Select
          label={t.workload}
          description={workload ? extent(workload) : undefined}
          className="w-80 max-w-full"
          value={chosen?.value ?? null}
          options={options}
          onChange={choose}
        />
        <Select
          label={t.demand}
          className="w-48"
          value={percent}
          options={SEARCH.advice.demand.map((value) => ({ value, label: t.demandOption(Number(value) - 100) }))}
          onChange={(value) => change({ demand: value })}
        />
        <div className="ml-auto self-center">
          <NewWorkloadMenu variant={workload === null ? "primary" : undefined} onAdded={choose} />
        </div>
      </div>
      <QueryState query={query}>{renderAdvice}</QueryState>
    </>
  );
}

export function AdvicePage(): ReactElement {
  const t = useMessages(messages);
  return (
    <Page title={t.title} description={t.description}>
      <QueryState query={useQuery(workloadsQuery)}>{(workloads) => <Advice workloads={workloads} />}</QueryState>
    </Page>
  );
}
