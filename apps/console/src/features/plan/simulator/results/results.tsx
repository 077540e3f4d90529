import { simulatorWording, WAIT_MEASURES, type WaitGroup } from "@usher/simulator";
import { ChartPie, Lightbulb } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { ButtonLink } from "../../../../ui/button-link.tsx";
import { Card } from "../../../../ui/card.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import type { FinishedRun } from "../use-run.ts";
import { CauseCards } from "./cause-cards.tsx";
import { Caveats } from "./caveats.tsx";
import { DesktopsCard } from "./desktops-card.tsx";
import { Figures } from "./figures.tsx";
import { GainsAndLosses } from "./gains-and-losses.tsx";
import { type GroupColumn, type Grouping, GroupingSwitch, GroupTable } from "./group-table.tsx";
import { messages } from "./messages.ts";
import { PoolsCard } from "./pools-card.tsx";
import { type RequestQuery, RequestsCard } from "./requests-card.tsx";
import { RulesCard } from "./rules-card.tsx";
import { UsageCard } from "./usage-card.tsx";
import { useWaitFormat } from "./use-wait-format.ts";

function WhoWaitsCard({ run }: { run: FinishedRun }): ReactElement | null {
  const t = useMessages(messages);
  const { measures } = useMessages(simulatorWording);
  const { number } = useFormat();
  const wait = useWaitFormat();
  const [grouping, setGrouping] = useState<Grouping>("user");
  const { workload, saved } = run.report;
  if (saved.waitsByUser.length === 0) return null;

  const columns: GroupColumn<WaitGroup>[] = [
    ...WAIT_MEASURES.map(({ name, read }) => ({
      label: measures[name],
      render: (group: WaitGroup) => wait(read(group)),
    })),
    { label: measures.waited, render: ({ jobs }) => t.partOf(number(jobs.waited), number(jobs.asked)) },
  ];
  if (saved.jobs.unserved > 0) columns.unshift({ label: t.unserved, render: ({ jobs }) => number(jobs.unserved) });
  const groups = grouping === "user" ? saved.waitsByUser : saved.waitsByProject;
  const actions = <GroupingSwitch workload={workload} value={grouping} onChange={setGrouping} />;
  return (
    <Card title={t.whoWaits} description={t.whoWaitsHelp} actions={actions} flush>
      <GroupTable
        key={grouping}
        run={run}
        title={t.groupings[grouping]}
        grouping={grouping}
        groups={groups}
        columns={columns}
        filter={{ show: "waited", source: "jobs" }}
      />
    </Card>
  );
}

export function Results({ run }: { run: FinishedRun }): ReactElement {
  const t = useMessages(messages);
  const { report } = run;
  const [query, setQuery] = useState<RequestQuery>({ kind: "all", text: "" });
  const requests = useRef<HTMLDivElement>(null);

  function showRequests(wanted: RequestQuery): void {
    setQuery(wanted);
    requests.current?.focus({ preventScroll: true });
    requests.current?.scrollIntoView();
  }

  return (
    <>
      <Caveats report={report} />
      <Figures report={report} />
      {report.comparison ? <GainsAndLosses run={run} /> : <WhoWaitsCard run={run} />}
      <DesktopsCard run={run} />
      <PoolsCard report={report} />
      <div className="flex flex-wrap gap-2">
        <ButtonLink icon={ChartPie} to="/usage" search={{ run: run.id, side: report.draft && "draft" }}>
          {t.usageLink}
        </ButtonLink>
        <ButtonLink icon={Lightbulb} to="/advice" search={{ workload: run.settings.workloadId }}>
          {t.adviceLink}
        </ButtonLink>
      </div>
      {report.pools.length > 0 && <UsageCard run={run} />}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <CauseCards report={report} onShow={showRequests} />
        <RulesCard report={report} />
      </div>
      <div ref={requests} tabIndex={-1} className="scroll-mt-16 outline-none">
        <RequestsCard run={run} query={query} onChange={setQuery} />
      </div>
    </>
  );
}
