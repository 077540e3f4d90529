import { simulatorWording, WAIT_MEASURES, type WaitGroup } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import type { FinishedRun } from "../use-run.ts";
import { type GroupColumn, type Grouping, GroupingSwitch, GroupTable } from "./group-table.tsx";
import { messages } from "./messages.ts";
import { useWaitFormat } from "./use-wait-format.ts";

export function WhoWaitsCard({ run }: { run: FinishedRun }): ReactElement | null {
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
