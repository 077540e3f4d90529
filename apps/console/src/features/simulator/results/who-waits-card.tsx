import { simulatorWording, type WaitGroup } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Card } from "../../../ui/card.tsx";
import type { FinishedRun } from "../run-state.tsx";
import { type GroupColumn, type Grouping, GroupingSwitch, GroupTable } from "./group-table.tsx";
import { messages } from "./messages.ts";

export function WhoWaitsCard({ run }: { run: FinishedRun }): ReactElement | null {
  const t = useMessages(messages);
  const { measures } = useMessages(simulatorWording);
  const { duration, number } = useFormat();
  const [grouping, setGrouping] = useState<Grouping>("user");
  const { workload, saved } = run.report;
  if (saved.waitsByUser.length === 0) return null;

  const columns: GroupColumn<WaitGroup>[] = [
    { label: measures.meanWait, render: (group) => duration(group.meanWaitMs) },
    { label: measures.p95Wait, render: (group) => duration(group.p95WaitMs) },
    { label: measures.worstWait, render: (group) => duration(group.maxWaitMs) },
    { label: measures.waited, render: (group) => t.partOf(number(group.queued), number(group.requests)) },
  ];
  if (saved.figures.unserved > 0) columns.push({ label: t.unserved, render: (group) => number(group.unserved) });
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
        show="waited"
      />
    </Card>
  );
}
